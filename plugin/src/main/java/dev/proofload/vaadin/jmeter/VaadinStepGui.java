package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class VaadinStepGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VaadinStepGui() {
        super(Menu.SAMPLER, StepFields.FORM, VaadinStep::new);
    }
}
