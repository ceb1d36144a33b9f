package dev.proofload.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class ThinkTimeGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
