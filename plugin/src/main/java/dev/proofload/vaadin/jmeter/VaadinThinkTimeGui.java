package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class VaadinThinkTimeGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VaadinThinkTimeGui() {
        super(Menu.TIMER, VaadinThinkTime.FORM, VaadinThinkTime::new);
    }
}
