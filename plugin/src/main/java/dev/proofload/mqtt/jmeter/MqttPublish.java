package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.StartValues;
import dev.proofload.mqtt.Message;
import dev.proofload.mqtt.UserClient;
import dev.proofload.run.Run;
import dev.proofload.settings.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes one message. */
public final class MqttPublish extends MqttSampler {
    static final Form FORM = new Form(
            "MQTT Publish",
            "Publishes one message, and waits for the broker's acknowledgement at QoS 1 and 2. The run's subscribers must get it.",
            MessageFields.join(List.of(ConnectionFields.NAME), MessageFields.ALL));

    private static final long serialVersionUID = 1L;

    private transient @Nullable MessageFields fields;

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
        MessageFields.check(run, this, true);
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        if (fields == null) {
            fields = new MessageFields(this, true);
        }
        Message message = fields.read(target.user(), planned.settings().version5());
        return (client, result, deadline) -> {
            Results.sending(result, message);
            return client.publish(message, deadline);
        };
    }
}
