package dev.proofload.atomicity.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class TwoPhaseProtocolAssertionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public TwoPhaseProtocolAssertionGui() {
        super(Menu.ASSERTION, TwoPhaseProtocolAssertion.FORM, TwoPhaseProtocolAssertion::new);
    }
}
