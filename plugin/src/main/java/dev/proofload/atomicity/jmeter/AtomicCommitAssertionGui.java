package dev.proofload.atomicity.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class AtomicCommitAssertionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public AtomicCommitAssertionGui() {
        super(Menu.ASSERTION, AssertionFields.FORM, AtomicCommitAssertion::new);
    }
}
