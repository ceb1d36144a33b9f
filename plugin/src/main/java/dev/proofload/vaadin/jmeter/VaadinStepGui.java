package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class VaadinStepGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
