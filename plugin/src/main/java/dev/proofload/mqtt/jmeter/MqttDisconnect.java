package dev.proofload.mqtt.jmeter;

import dev.proofload.mqtt.client.UserClient;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;

/** Ends a user's connection. */
public final class MqttDisconnect extends MqttSampler {
    static final Field<Boolean> ABRUPT = Field.flag(
            "abrupt", "Abrupt", "Closes the socket without DISCONNECT, so that the broker publishes the will.", false);
    static final Form FORM = Form.of(
            "MQTT Disconnect",
            "Ends the user's connection. Without it, the connection ends with its user.",
            MqttConnectionFields.NAME,
            ABRUPT);

    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    boolean needsConnection() {
        return false;
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        boolean abrupt = fields().get(ABRUPT);
        return (client, result, deadline) -> client.disconnect(abrupt, deadline);
    }
}
