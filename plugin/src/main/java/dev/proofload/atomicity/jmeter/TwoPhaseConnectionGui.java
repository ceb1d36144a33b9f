package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.DriverFields;
import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class TwoPhaseConnectionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public TwoPhaseConnectionGui() {
        super(Menu.CONFIG, DriverFields.FORM, TwoPhaseConnection::new);
    }
}
