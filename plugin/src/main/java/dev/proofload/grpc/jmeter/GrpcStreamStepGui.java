package dev.proofload.grpc.jmeter;

public final class GrpcStreamStepGui extends SamplerGui {
    private static final long serialVersionUID = 1L;
}
