package dev.proofload.grpc.jmeter;

public final class GrpcCallGui extends SamplerGui {
    private static final long serialVersionUID = 1L;
}
