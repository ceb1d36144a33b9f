package dev.proofload.load.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class JourneyMixGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
