package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttConnectGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttConnectGui() {
        super(Menu.SAMPLER, MqttConnect.FORM, MqttConnect::new);
    }
}
