package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class VaadinRecorderGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
