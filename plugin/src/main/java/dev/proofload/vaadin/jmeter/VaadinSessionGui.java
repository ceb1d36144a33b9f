package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class VaadinSessionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VaadinSessionGui() {
        super(Menu.CONFIG, SessionFields.FORM, VaadinSession::new);
    }
}
