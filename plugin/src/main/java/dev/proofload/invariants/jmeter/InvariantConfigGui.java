package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class InvariantConfigGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
