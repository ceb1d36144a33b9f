package dev.proofload.jmeter.data;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class DataRowsGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
