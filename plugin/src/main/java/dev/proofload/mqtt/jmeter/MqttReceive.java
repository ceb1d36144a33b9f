package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.jmeter.StartValues;
import dev.proofload.mqtt.UserClient;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.Optional;

/** Takes one message from a user's inbox. */
public final class MqttReceive extends MqttSampler {
    static final Field<String> FILTER =
            Field.text("filter", "Topic filter", "Takes only a message whose topic matches. Empty takes any.", "");
    static final Form FORM = Form.of(
            "MQTT Receive",
            "Takes the oldest unread message of the user's subscriptions, and fails if none comes within the timeout. The payload"
                    + " is the response's body; topic, QoS and user properties are its headers.",
            ConnectionFields.NAME,
            FILTER);

    private static final long serialVersionUID = 1L;

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
        if (StartValues.areKnown(this, FILTER)) {
            filter(Placeholders.example(run));
        }
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        Optional<MqttTopicFilter> filter = filter(target.user());
        return (client, result, deadline) -> Results.received(result, client.receive(filter, deadline));
    }

    private Optional<MqttTopicFilter> filter(Placeholders user) {
        return user.read(this, FILTER, Parsers.optional(MqttParsers::filter));
    }
}
