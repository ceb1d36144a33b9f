package dev.proofload.grpc;

import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import java.util.List;

/**
 * Until a server sends its headers, gRPC keeps a call's requests in case it must resend them. It limits them by their
 * size on the wire alone, so a stream of tiny or empty ones would fill the heap. This charges each what it costs to keep.
 */
final class RetryBufferTracer extends ClientStreamTracer.Factory {
    static final RetryBufferTracer INSTANCE = new RetryBufferTracer();

    private RetryBufferTracer() {}

    @Override
    public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo info, Metadata headers) {
        // The buffer's meter is the only other tracer of the attempt.
        List<ClientStreamTracer> meters = info.getCallOptions().getStreamTracerFactories().stream()
                .filter(factory -> !(factory instanceof RetryBufferTracer))
                .map(factory -> factory.newClientStreamTracer(info, headers))
                .toList();
        return new ClientStreamTracer() {
            @Override
            public void outboundMessage(int number) {
                meters.forEach(meter -> meter.outboundWireSize(Call.BYTES_PER_ENTRY));
            }
        };
    }
}
