package dev.proofload.load.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class JourneyMixGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public JourneyMixGui() {
        super(Menu.CONTROLLER, JourneyMix.FORM, JourneyMix::new);
    }
}
