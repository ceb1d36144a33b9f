package dev.proofload.grpc;

import dev.proofload.grpc.schema.Rpc;
import dev.proofload.settings.BadInputException;
import dev.proofload.tls.TlsSettings;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One connection to a server, made by the first call and again after it is lost. Any thread may call. */
public final class Channel implements AutoCloseable {
    private static final int LARGEST_METADATA = 1 << 20;

    private final ManagedChannel channel;

    Channel(Endpoint endpoint, ChannelCredentials credentials) {
        try {
            ManagedChannelBuilder<?> builder = Grpc.newChannelBuilderForAddress(
                            endpoint.address().host(), endpoint.address().port(), credentials)
                    // Our listeners never block, and a retry would be load that no result shows.
                    .directExecutor()
                    .disableRetry()
                    .disableServiceConfigLookUp()
                    .maxInboundMetadataSize(LARGEST_METADATA);
            if (!endpoint.authority().isEmpty()) {
                builder.overrideAuthority(endpoint.authority());
            }
            channel = builder.build();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("cannot call " + endpoint.address() + ": " + e.getMessage(), e);
        }
    }

    /** Reads the certificates, if any; {@link Shared} does that once for many channels. */
    public static Channel open(Endpoint endpoint) {
        return new Channel(endpoint, credentials(endpoint));
    }

    static ChannelCredentials credentials(Endpoint endpoint) {
        if (endpoint.tls().isEmpty()) {
            return InsecureChannelCredentials.create();
        }
        TlsSettings tls = endpoint.tls().get();
        TlsChannelCredentials.Builder credentials = TlsChannelCredentials.newBuilder()
                .trustManager(tls.trustManagers().getTrustManagers());
        tls.keyManagers().ifPresent(keys -> credentials.keyManager(keys.getKeyManagers()));
        return credentials.build();
    }

    /** A whole call with JSON requests. Its failure is in the reply; only JSON that cannot be sent throws. */
    public Reply call(Rpc rpc, String requestJson, CallSettings settings) {
        List<byte[]> requests = rpc.encode(requestJson);
        Reply reply = new Reply(rpc, Expectation.OK);
        start(rpc, settings).complete(requests, 1, Call.UNTIL_THE_END, reply);
        return reply;
    }

    /** A call whose deadline is the settings' timeout. */
    public Call start(Rpc rpc, CallSettings settings) {
        return start(rpc.name(), rpc.isUnary(), settings, Optional.of(settings.timeout()));
    }

    /** A stream that lasts until one side ends it, or until the deadline. */
    public Call openStream(Rpc rpc, CallSettings settings, Optional<Duration> deadline) {
        return start(rpc.name(), false, settings, deadline);
    }

    Call start(String method, boolean unary, CallSettings settings, Optional<Duration> deadline) {
        // Left alone, gRPC fails calls without trying for up to two minutes after a failed connect.
        if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
            channel.enterIdle();
        }
        Metadata metadata = new Metadata();
        metadata.merge(settings.metadata());
        CallOptions options = settings.options();
        if (deadline.isPresent()) {
            options = options.withDeadlineAfter(deadline.get().toNanos(), TimeUnit.NANOSECONDS);
        }
        return Call.start(channel.newCall(RawMessages.method(method, unary), options), metadata, unary, settings);
    }

    /** Takes no new calls, and closes once those under way have ended. */
    public void retire() {
        channel.shutdown();
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
