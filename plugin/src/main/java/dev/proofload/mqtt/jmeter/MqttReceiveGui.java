package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttReceiveGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttReceiveGui() {
        super(Menu.SAMPLER, MqttReceive.FORM, MqttReceive::new);
    }
}
