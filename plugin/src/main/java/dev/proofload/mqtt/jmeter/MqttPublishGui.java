package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttPublishGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttPublishGui() {
        super(Menu.SAMPLER, MqttPublish.FORM, MqttPublish::new);
    }
}
