package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttFleetGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttFleetGui() {
        super(Menu.SAMPLER, FleetFields.FORM, MqttFleet::new);
    }
}
