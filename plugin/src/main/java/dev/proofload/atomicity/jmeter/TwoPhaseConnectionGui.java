package dev.proofload.atomicity.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class TwoPhaseConnectionGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
