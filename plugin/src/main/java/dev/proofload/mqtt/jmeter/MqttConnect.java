package dev.proofload.mqtt.jmeter;

import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.settings.Form;

/** Times a new connection. */
public final class MqttConnect extends MqttSampler {
    static final Form FORM = Form.of(
            "MQTT Connect",
            "Times a new connection, and ends the user's earlier one first. Other MQTT samplers connect by themselves when they must.",
            MqttConnectionFields.NAME);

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
    UserClient client(MqttConnection target) throws InterruptedException {
        UserClient earlier = target.client();
        if (!earlier.isConnected()) {
            return earlier;
        }
        earlier.disconnect(
                false, System.nanoTime() + earlier.settings().timeout().toNanos());
        return target.client();
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        return (client, result, deadline) -> {
            result.setSamplerData(
                    client.settings().clientId() + " to " + client.settings().url());
            Acknowledgement answer = client.connect(deadline);
            result.connectEnd();
            return answer;
        };
    }
}
