package dev.proofload.grpc;

import io.grpc.CallOptions;
import io.grpc.Metadata;
import java.time.Duration;

/**
 * What a call carries besides its messages. The metadata is copied for each call, and must not be changed.
 *
 * @param largestMessage in bytes, in either direction
 */
public record CallSettings(Metadata metadata, Duration timeout, boolean gzip, int largestMessage) {
    /** gRPC's usual limit. */
    public static final int USUAL_LARGEST_MESSAGE = 4 << 20;

    public static CallSettings within(Duration timeout) {
        return new CallSettings(new Metadata(), timeout, false, USUAL_LARGEST_MESSAGE);
    }

    public CallSettings withLargestMessage(int bytes) {
        return new CallSettings(metadata, timeout, gzip, bytes);
    }

    public CallSettings withTimeout(Duration time) {
        return new CallSettings(metadata, time, gzip, largestMessage);
    }

    /** A name in both has only the added values, as a header of a sampler replaces that of its defaults. */
    public CallSettings withMore(Metadata added) {
        Metadata all = new Metadata();
        all.merge(metadata);
        for (String name : added.keys()) {
            Metadata.Key<?> key = name.endsWith(Metadata.BINARY_HEADER_SUFFIX)
                    ? Metadata.Key.of(name, Metadata.BINARY_BYTE_MARSHALLER)
                    : Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
            all.discardAll(key);
        }
        all.merge(added);
        return new CallSettings(all, timeout, gzip, largestMessage);
    }

    CallOptions options() {
        CallOptions options = CallOptions.DEFAULT.withMaxInboundMessageSize(largestMessage);
        return gzip ? options.withCompression("gzip") : options;
    }
}
