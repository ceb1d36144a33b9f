package dev.proofload.mqtt.jmeter;

import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.run.Run;
import dev.proofload.settings.Form;
import java.util.List;

/** Publishes one message. */
public final class MqttPublish extends MqttSampler {
    static final Form FORM = new Form(
            "MQTT Publish",
            "Publishes one message, and waits for the broker's acknowledgement at QoS 1 and 2. The run's subscribers must get it.",
            MessageFields.join(List.of(MqttConnectionFields.NAME), MessageFields.ALL));

    private static final long serialVersionUID = 1L;

    private final transient MessageFields messages = new MessageFields(this, true);

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        MessageFields.check(run, this, true);
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        Message message = messages.read(target.user(), planned.settings().version5());
        return (client, result, deadline) -> {
            Results.sending(result, message);
            return client.publish(message, deadline);
        };
    }
}
