package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.StartValues;
import dev.proofload.mqtt.Accounting;
import dev.proofload.mqtt.Message;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;
import org.jspecify.annotations.Nullable;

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

    static final List<Field<?>> CONTENT = List.of(PAYLOAD, FORMAT, FILE, SIZE, PROPERTIES);
    static final List<Field<?>> ALL = join(List.of(TOPIC, QOS, RETAIN, ACCOUNTING), CONTENT);

    private final TestElement element;
    private final boolean accounted;
    private final List<Field<?>> varying;
    private final IdentityHashMap<Field<?>, String> texts = new IdentityHashMap<>();
    private @Nullable Message known;
    private @Nullable Placeholders knownUser;

    MessageFields(TestElement element, boolean accounted) {
        this.element = element;
        this.accounted = accounted;
        this.varying =
                ALL.stream().filter(field -> FieldValues.varies(element, field)).toList();
        ALL.stream()
                .filter(field -> !varying.contains(field))
                .forEach(field -> texts.put(field, FieldValues.text(element, field)));
    }

    static List<Field<?>> join(List<Field<?>> first, List<Field<?>> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Refuses, before any load, what is settled by then. */
    static void check(Run run, TestElement element, boolean accounted) {
        Placeholders example = Placeholders.example(run);
        if (StartValues.areKnown(element, TOPIC)) {
            example.read(element, TOPIC, MqttParsers::topic);
        }
        if (StartValues.areKnown(element, ALL.toArray(Field<?>[]::new))) {
            new MessageFields(element, accounted).read(example, true);
        }
    }

    /** Evaluates each field once, and parses again only what a change of text calls for. */
    Message read(Placeholders user, boolean version5) {
        boolean changed = !user.equals(knownUser);
        for (Field<?> field : varying) {
            String text = FieldValues.text(element, field);
            changed |= !text.equals(texts.put(field, text));
        }
        if (changed || known == null) {
            known = null;
            knownUser = user;
            known = parse(user, version5);
        }
        return known;
    }

    private Message parse(Placeholders user, boolean version5) {
        Accounting accounting = accounted ? value(ACCOUNTING, ACCOUNTING::parse) : Accounting.OFF;
        Mqtt5UserProperties properties = value(PROPERTIES, text -> MqttParsers.properties(user.fill(text)));
        if (!version5
                && (accounting == Accounting.PROPERTIES || !properties.asList().isEmpty())) {
            throw new BadInputException("user properties need MQTT 5. Set mqttVersion to 5, or do without them.")
                    .at(FieldValues.place(element, accounting == Accounting.PROPERTIES ? ACCOUNTING : PROPERTIES));
        }
        return new Message(
                value(TOPIC, text -> MqttParsers.topic(user.fill(text))),
                payload(user, accounting),
                value(QOS, QOS::parse),
                value(RETAIN, RETAIN::parse),
                properties,
                accounting);
    }

    private byte[] payload(Placeholders user, Accounting accounting) {
        Optional<byte[]> file =
                value(FILE, Parsers.optional(name -> PayloadFiles.of(user.run()).read(user.fill(name))));
        Optional<byte[]> sized = value(SIZE, Parsers.optional(text -> {
            if (file.isPresent()) {
                throw Parsers.unexpected(text, "no size beside a payload file");
            }
            return Message.filler(Parsers.integer(0, Message.LARGEST_PAYLOAD).apply(text), accounting);
        }));
        boolean hex = value(FORMAT, FORMAT::parse).equals(HEX);
        return file.or(() -> sized)
                .orElseGet(() -> value(
                        PAYLOAD,
                        text -> hex ? MqttParsers.hex(text) : user.fill(text).getBytes(StandardCharsets.UTF_8)));
    }

    private <T> T value(Field<?> field, Function<String, T> parser) {
        try {
            return parser.apply(texts.getOrDefault(field, ""));
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(element, field));
        }
    }
}
