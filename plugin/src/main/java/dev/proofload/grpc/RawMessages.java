package dev.proofload.grpc;

import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Messages pass through gRPC as bytes, so a constant request is encoded once and a response only when it is read. */
final class RawMessages implements MethodDescriptor.Marshaller<byte[]> {
    private static final RawMessages INSTANCE = new RawMessages();

    private RawMessages() {}

    /** Every kind of stream is the same on the wire, and only this kind tells when it is ready to be written to. */
    static MethodDescriptor<byte[], byte[]> method(String name, boolean unary) {
        return MethodDescriptor.newBuilder(INSTANCE, INSTANCE)
                .setFullMethodName(name)
                .setType(unary ? MethodDescriptor.MethodType.UNARY : MethodDescriptor.MethodType.BIDI_STREAMING)
                .build();
    }

    @Override
    public InputStream stream(byte[] message) {
        return new Outgoing(message);
    }

    @Override
    public byte[] parse(InputStream in) {
        try {
            return in instanceof KnownLength ? in.readNBytes(in.available()) : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** These two interfaces spare gRPC a copy. */
    private static final class Outgoing extends ByteArrayInputStream implements KnownLength, Drainable {
        Outgoing(byte[] message) {
            super(message);
        }

        @Override
        public int drainTo(OutputStream target) throws IOException {
            return (int) transferTo(target);
        }
    }
}
