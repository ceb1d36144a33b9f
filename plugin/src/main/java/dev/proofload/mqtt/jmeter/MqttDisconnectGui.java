package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttDisconnectGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttDisconnectGui() {
        super(Menu.SAMPLER, MqttDisconnect.FORM, MqttDisconnect::new);
    }
}
