package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class GrpcConnectionGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
