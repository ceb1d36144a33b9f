package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.settings.Parsers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What to publish, before it is stamped. Immutable, so one message serves many publishes. */
public record Message(
        MqttTopic topic,
        Payload payload,
        MqttQos qos,
        boolean retain,
        Mqtt5UserProperties properties,
        Accounting accounting) {

    /** The most that an MQTT packet can hold. */
    public static final int LARGEST_PAYLOAD = 268_435_455;

    /** The caller must leave the bytes as they are. */
    public Message(
            MqttTopic topic,
            byte[] bytes,
            MqttQos qos,
            boolean retain,
            Mqtt5UserProperties properties,
            Accounting accounting) {
        this(topic, new Payload(bytes), qos, retain, properties, accounting);
    }

    /** Bytes that are equal by their content. */
    public static final class Payload {
        public final byte[] bytes;

        private Payload(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Payload that && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }

    /** The payload's, without a stamp. */
    public int size() {
        return payload.bytes.length;
    }

    /** A JSON object, padded with spaces, that is this long when it is sent. */
    public static byte[] filler(int size, Accounting accounting) {
        boolean stamped = accounting == Accounting.PAYLOAD;
        if (stamped && size < Stamp.SMALLEST_PAYLOAD) {
            throw Parsers.unexpected(
                    String.valueOf(size),
                    "at least " + Stamp.SMALLEST_PAYLOAD + " bytes, which the stamp takes. For less, set accounting"
                            + " to properties (MQTT 5) or count");
        }
        byte[] filler = new byte[stamped ? size - Stamp.SMALLEST_PAYLOAD + 2 : size];
        Arrays.fill(filler, (byte) ' ');
        if (filler.length >= 2) {
            filler[0] = '{';
            filler[filler.length - 1] = '}';
        }
        return filler;
    }
}
