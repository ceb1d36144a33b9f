package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttRequestGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttRequestGui() {
        super(Menu.SAMPLER, MqttRequest.FORM, MqttRequest::new);
    }
}
