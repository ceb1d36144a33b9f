package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class VaadinRecorderGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public VaadinRecorderGui() {
        super(Menu.LISTENER, VaadinRecorder.FORM, VaadinRecorder::new);
    }
}
