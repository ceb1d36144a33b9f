package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.expect.CheckFields;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.mqtt.client.UserClient;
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
                    MqttConnectionFields.NAME,
                    FILTER)
            .with(CheckFields.withHeaders());

    private static final long serialVersionUID = 1L;

    private final transient ElementChecks checks = new ElementChecks(this);

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        ElementChecks.check(run, this);
        if (StartValues.areKnown(this, FILTER)) {
            filter(Placeholders.example(run));
        }
    }

    @Override
    void checkReply(PreciseResult result) {
        checks.apply(result);
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        Optional<MqttTopicFilter> filter = filter(target.user());
        return (client, result, deadline) -> Results.received(result, client.receive(filter, deadline));
    }

    private Optional<MqttTopicFilter> filter(Placeholders user) {
        return user.read(fields(), FILTER, Parsers.optional(MqttParsers::filter));
    }
}
