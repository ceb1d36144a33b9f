package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class IfStepsGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
