package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.expect.CheckFields;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Publishes a request and waits for its reply. */
public final class MqttRequest extends MqttSampler {
    static final Field<String> REPLY_TOPIC = Field.text(
            "replyTopic",
            "Reply topic",
            "Where the reply comes. MQTT 5 sends it along as the response topic, with correlation data.",
            "replies/{run}/{user}");
    static final Field<String> REPLY_CONTAINS = Field.text(
            "replyContains",
            "Reply contains",
            "Tells this request's reply from others, such as by an id in both. Empty takes the first.",
            "");
    static final Form FORM = new Form(
                    "MQTT Request",
                    "Publishes an untouched payload, and times the wait for its reply, which becomes the response's body. The user's first"
                            + " request subscribes to the reply topic too.",
                    MessageFields.join(
                            List.of(
                                    MqttConnectionFields.NAME,
                                    MessageFields.TOPIC,
                                    MessageFields.QOS,
                                    REPLY_TOPIC,
                                    REPLY_CONTAINS),
                            MessageFields.CONTENT))
            .with(CheckFields.withHeaders());

    private static final long serialVersionUID = 1L;

    private final transient ElementChecks checks = new ElementChecks(this);
    private final transient MessageFields messages = new MessageFields(this, false);

    /** The subscription that this sampler made, which a reply topic for each request would pile up. */
    private transient @Nullable MqttTopicFilter lastReplies;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        ElementChecks.check(run, this);
        MessageFields.check(run, this, false);
        if (StartValues.areKnown(this, REPLY_TOPIC)) {
            Placeholders.example(run).read(fields(), REPLY_TOPIC, MqttParsers::topic);
        }
    }

    @Override
    void checkReply(PreciseResult result) {
        checks.apply(result);
    }

    @Override
    Operation plan(MqttConnection target, UserClient planned) {
        Message message = messages.read(target.user(), planned.settings().version5());
        MqttTopic replyTopic = target.user().read(fields(), REPLY_TOPIC, MqttParsers::topic);
        String text = target.user().read(fields(), REPLY_CONTAINS, Parsers.text());
        return (client, result, deadline) -> {
            Results.sending(result, message);
            if (lastReplies != null && !lastReplies.equals(replyTopic.filter())) {
                client.unsubscribe(lastReplies);
                lastReplies = null;
            }
            if (!client.isSubscribedTo(replyTopic.filter())) {
                lastReplies = replyTopic.filter();
                client.subscribe(replyTopic.filter(), message.qos(), deadline);
            }
            return Results.received(result, client.request(message, replyTopic, text, deadline));
        };
    }
}
