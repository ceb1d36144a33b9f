package dev.proofload.http.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class HttpDefaultsGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
