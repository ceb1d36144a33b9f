package dev.proofload.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class VerdictListenerGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VerdictListenerGui() {
        addAboveFields(new RunStatusPanel());
    }
}
