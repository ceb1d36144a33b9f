package dev.proofload.atomicity.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class TwoPhaseStepGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public TwoPhaseStepGui() {
        super(Menu.SAMPLER, TwoPhaseStep.FORM, TwoPhaseStep::new);
    }
}
