package dev.proofload.http.jmeter.stream;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class WebSocketConnectGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
