package dev.proofload.faults.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class ScheduledFaultGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
