package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.checks.EscapedJson;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.JsonTemplate;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The fields of anything that publishes, and the message that they give. One thread uses each instance. */
final class MessageFields {
    private static final String PAYLOAD_GROUP = "Payload";
    private static final String HEX = "hex";

    static final Field<String> TOPIC = Field.text(
                    "topic",
                    "Topic",
                    "Where to publish. {user} is the user's number, {username} its account, and {run} the run's id.",
                    "proofload/{user}")
            .following("topic");
    static final Field<MqttQos> QOS = MqttParsers.qos(
                    "qos", "QoS", "0 is at most once, 1 at least once, and 2 exactly once.", "0")
            .following("qos");
    static final Field<Boolean> RETAIN =
            Field.flag("retain", "Retain", "Whether the broker keeps the message for later subscribers.", false);
    static final Field<Accounting> ACCOUNTING = Field.choice(
                    "accounting",
                    "Accounting",
                    "How arrival is checked: by a stamp in the payload, by one in an MQTT 5 user property, by counting only, or not at all."
                            + " All but the first leave the payload untouched.",
                    Accounting.PAYLOAD,
                    List.of(Accounting.values()))
            .following("accounting");
    static final Field<String> PAYLOAD = Field.text(
                    "payload", "Payload", "The message, unless a file or a size is given.", "")
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.JSON)
            .under(PAYLOAD_GROUP);
    static final Field<String> FORMAT = Field.choice(
                    "payloadFormat",
                    "Written as",
                    "Text is sent as UTF-8; hex is pairs of digits.",
                    "text",
                    List.of("text", HEX))
            .under(PAYLOAD_GROUP);
    static final Field<String> FILE = Field.text(
                    "payloadFile", "Payload file", "A file whose bytes are the payload, relative to the plan.", "")
            .editedAs(Field.Editor.FILE)
            .following("payloadFile")
            .under(PAYLOAD_GROUP);
    static final Field<String> SIZE = Field.text(
                    "payloadSize",
                    "Payload size (bytes)",
                    "Makes a JSON payload of exactly this size, the stamp included.",
                    "")
            .following("payloadSize")
            .under(PAYLOAD_GROUP);
    static final Field<String> PROPERTIES = Field.text(
                    "userProperties", "User properties", "MQTT 5 only: one name=value a line.", "")
            .editedAs(Field.Editor.LINES)
            .under(PAYLOAD_GROUP);

    static final List<Field<?>> CONTENT =
            List.of(PAYLOAD, EscapedJson.ESCAPE_VARIABLES.under(PAYLOAD_GROUP), FORMAT, FILE, SIZE, PROPERTIES);
    static final List<Field<?>> ALL = join(List.of(TOPIC, QOS, RETAIN, ACCOUNTING), CONTENT);

    private static final EscapedJson ESCAPED_PAYLOAD = new EscapedJson(PAYLOAD);

    private final FormElement element;
    private final ElementVariables variables;
    private final Function<Placeholders, Supplier<Message>> message;

    MessageFields(FormElement element, boolean accounted) {
        this.element = element;
        this.variables = new ElementVariables(element);
        this.message = element.fields().derive((fields, user) -> parse(fields, user, accounted));
    }

    static List<Field<?>> join(List<Field<?>> first, List<Field<?>> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Refuses, before any load, what is settled by then. */
    static void check(Run run, FormElement element, boolean accounted) {
        Placeholders example = Placeholders.example(run);
        if (StartValues.areKnown(element, TOPIC)) {
            example.read(element.fields(), TOPIC, MqttParsers::topic);
        }
        if (StartValues.areKnown(element, ALL.toArray(Field<?>[]::new))) {
            new MessageFields(element, accounted).read(example, true);
        }
    }

    Message read(Placeholders user, boolean version5) {
        Message read = message.apply(user).get();
        boolean stamped = read.accounting() == Accounting.PROPERTIES;
        if (!version5 && (stamped || !read.properties().asList().isEmpty())) {
            throw new BadInputException("user properties need MQTT 5. Set mqttVersion to 5, or do without them.")
                    .at(FieldValues.place(element, stamped ? ACCOUNTING : PROPERTIES));
        }
        return read;
    }

    private Supplier<Message> parse(FieldCache fields, Placeholders user, boolean accounted) {
        Accounting accounting = accounted ? fields.get(ACCOUNTING) : Accounting.OFF;
        MqttTopic topic = user.read(fields, TOPIC, MqttParsers::topic);
        Optional<byte[]> bytes = fileOrFiller(fields, user, accounting);
        MqttQos qos = fields.get(QOS);
        boolean retain = fields.get(RETAIN);
        Mqtt5UserProperties properties = user.read(fields, PROPERTIES, MqttParsers::properties);
        Function<byte[], Message> with = payload -> new Message(topic, payload, qos, retain, properties, accounting);
        boolean hex = fields.get(FORMAT).equals(HEX);
        Optional<JsonTemplate> json = bytes.isPresent() || hex ? Optional.empty() : json(fields, user);
        if (json.isPresent()) {
            return () ->
                    with.apply(FieldValues.at(element, PAYLOAD, () -> json.get().fill(variables))
                            .getBytes(StandardCharsets.UTF_8));
        }
        Message whole = with.apply(bytes.orElseGet(() -> fields.parse(
                PAYLOAD, text -> hex ? MqttParsers.hex(text) : user.fill(text).getBytes(StandardCharsets.UTF_8))));
        return () -> whole;
    }

    /** A payload may be any text, so one that only starts as JSON does is no mistake. */
    private static Optional<JsonTemplate> json(FieldCache fields, Placeholders user) {
        Optional<String> written = ESCAPED_PAYLOAD.written(fields);
        try {
            return written.map(text -> JsonTemplate.of(user.inJson().fill(text)));
        } catch (BadInputException notJson) {
            return Optional.empty();
        }
    }

    private static Optional<byte[]> fileOrFiller(FieldCache fields, Placeholders user, Accounting accounting) {
        Optional<byte[]> file = user.read(
                fields,
                FILE,
                Parsers.optional(name -> PayloadFiles.of(user.run()).read(name)));
        Optional<byte[]> sized = fields.parse(SIZE, Parsers.optional(text -> {
            if (file.isPresent()) {
                throw Parsers.unexpected(text, "no size beside a payload file");
            }
            return Message.filler(Parsers.integer(0, Message.LARGEST_PAYLOAD).apply(text), accounting);
        }));
        return file.or(() -> sized);
    }
}
