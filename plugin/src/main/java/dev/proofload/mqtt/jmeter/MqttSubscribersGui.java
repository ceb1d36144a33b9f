package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class MqttSubscribersGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public MqttSubscribersGui() {
        super(Menu.CONFIG, MqttSubscribers.FORM, MqttSubscribers::new);
    }
}
