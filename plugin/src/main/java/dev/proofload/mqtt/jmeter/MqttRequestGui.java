package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class MqttRequestGui extends ElementGui {
    private static final long serialVersionUID = 1L;
}
