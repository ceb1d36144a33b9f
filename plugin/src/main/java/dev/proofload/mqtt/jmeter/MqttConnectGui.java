package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class MqttConnectGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
