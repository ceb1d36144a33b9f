package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttSubscribeGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttSubscribeGui() {
        super(Menu.SAMPLER, MqttSubscribe.FORM, MqttSubscribe::new);
    }
}
