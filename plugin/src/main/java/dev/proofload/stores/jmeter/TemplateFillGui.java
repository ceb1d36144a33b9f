package dev.proofload.stores.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class TemplateFillGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
