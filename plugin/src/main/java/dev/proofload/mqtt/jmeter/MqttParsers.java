package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttClientIdentifier;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperty;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Strict readers of MQTT's own kinds of text. */
final class MqttParsers {
    private MqttParsers() {}

    static MqttTopic topic(String text) {
        return parse(text.strip(), MqttTopic::of, "a topic such as sensor/1, without + or #");
    }

    static MqttTopicFilter filter(String text) {
        return parse(text.strip(), MqttTopicFilter::of, "a topic filter such as sensor/+/temperature or sensor/#");
    }

    static String clientId(String text) {
        return parse(text.strip(), MqttClientIdentifier::of, "a client id").toString();
    }

    static byte[] hex(String text) {
        return parse(
                StringUtils.deleteWhitespace(text), HexFormat.of()::parseHex, "pairs of hex digits, such as 01 ff");
    }

    static Mqtt5UserProperties properties(String text) {
        return Mqtt5UserProperties.of(text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> parse(line, MqttParsers::property, "name=value"))
                .toList());
    }

    static Field<MqttQos> qos(String key, String label, String help, String defaultText) {
        return Field.<MqttQos>of(
                        key,
                        label,
                        help,
                        defaultText,
                        Parsers.oneOf(List.of(0, 1, 2)).andThen(code -> Objects.requireNonNull(MqttQos.fromCode(code))))
                .offering(List.of(0, 1, 2));
    }

    private static Mqtt5UserProperty property(String line) {
        int equals = line.indexOf('=');
        if (equals < 1) {
            throw new IllegalArgumentException("no name");
        }
        return Mqtt5UserProperty.of(
                line.substring(0, equals).strip(), line.substring(equals + 1).strip());
    }

    private static <T> T parse(String text, Function<String, T> parser, String expected) {
        try {
            if (!Expressions.occurIn(text)) {
                return parser.apply(text);
            }
            throw Parsers.unexpected(text, expected);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    String.valueOf(Parsers.unexpected(text, expected).getMessage()), e);
        }
    }
}
