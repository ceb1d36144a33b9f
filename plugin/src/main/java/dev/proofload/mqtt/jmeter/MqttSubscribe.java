package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;

/** Subscribes a user's client. */
public final class MqttSubscribe extends MqttSampler {
    static final Field<String> FILTER = Field.text(
            "filter",
            "Topic filter",
            "Such as sensor/+/temperature, replies/{user}, or $share/{run}/jobs/# for a shared subscription.",
            "proofload/{user}");
    static final Form FORM = Form.of(
            "MQTT Subscribe",
            "Subscribes, and waits for the broker's confirmation. What then arrives is accounted for, and waits for MQTT Receive.",
            MqttConnectionFields.NAME,
            FILTER,
            MessageFields.QOS);

    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        if (StartValues.areKnown(this, FILTER)) {
            Placeholders.example(run).read(fields(), FILTER, MqttParsers::filter);
        }
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        MqttTopicFilter filter = target.user().read(fields(), FILTER, MqttParsers::filter);
        MqttQos qos = fields().get(MessageFields.QOS);
        return (client, result, deadline) -> {
            result.setSamplerData(filter.toString());
            return client.subscribe(filter, qos, deadline);
        };
    }
}
