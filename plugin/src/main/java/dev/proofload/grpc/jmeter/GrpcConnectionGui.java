package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class GrpcConnectionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public GrpcConnectionGui() {
        super(Menu.CONFIG, ConnectionFields.FORM, GrpcConnection::new);
    }
}
