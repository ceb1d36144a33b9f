package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttConnectionGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttConnectionGui() {
        super(Menu.CONFIG, ConnectionFields.FORM, MqttConnection::new);
    }
}
