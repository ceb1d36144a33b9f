package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperty;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * What identifies one message, in 18 bytes. docs/reference/mqtt.md gives its three spellings.
 *
 * @param tag the run and the topic, hashed, so that a copy forwarded to another topic is not taken for the original
 * @param sentMicros on the publishing run's own clock
 */
public record Stamp(int tag, int publisher, long sequence, long sentMicros) {
    static final String PROPERTY = "proofload";
    static final int MOST_PUBLISHERS = 1 << 24;
    /** A JSON object that holds nothing else. */
    public static final int SMALLEST_PAYLOAD = 34;

    private static final int BYTES = 18;
    private static final int TEXT = BYTES / 3 * 4;
    private static final int SEQUENCE_BITS = 40;
    private static final byte[] OPENING = "{\"_pl\":\"".getBytes(StandardCharsets.US_ASCII);
    /** JSON allows these four after any value, and each spells two bits. */
    private static final String BLANKS = " \t\n\r";

    private static final int SUFFIX = BYTES * 4;

    String text() {
        return Base64.getUrlEncoder().encodeToString(bytes());
    }

    /** A JSON object gets a first member, and anything else gets white space at its end. */
    byte[] into(byte[] payload) {
        int open = skipBlanks(payload, 0);
        if (open < payload.length && payload[open] == '{') {
            int first = skipBlanks(payload, open + 1);
            if (first < payload.length && (payload[first] == '"' || payload[first] == '}')) {
                return asMember(payload, open + 1, payload[first] == '"');
            }
        }
        byte[] stamped = Arrays.copyOf(payload, payload.length + SUFFIX);
        byte[] bytes = bytes();
        for (int at = 0; at < SUFFIX; at++) {
            stamped[payload.length + at] = (byte) BLANKS.charAt((bytes[at / 4] >> (at % 4 * 2)) & 3);
        }
        return stamped;
    }

    static @Nullable Stamp in(Mqtt5Publish message, byte[] payload) {
        for (Mqtt5UserProperty property : message.getUserProperties().asList()) {
            if (property.getName().toString().equals(PROPERTY)) {
                return ofText(property.getValue().toString().getBytes(StandardCharsets.US_ASCII));
            }
        }
        return in(payload);
    }

    static @Nullable Stamp in(byte[] payload) {
        if (hasMember(payload)) {
            return ofText(Arrays.copyOfRange(payload, OPENING.length, OPENING.length + TEXT));
        }
        if (payload.length < SUFFIX) {
            return null;
        }
        byte[] bytes = new byte[BYTES];
        for (int at = 0; at < SUFFIX; at++) {
            int bits = BLANKS.indexOf(payload[payload.length - SUFFIX + at]);
            if (bits < 0) {
                return null;
            }
            bytes[at / 4] = (byte) (bytes[at / 4] | (bits << (at % 4 * 2)));
        }
        Stamp stamp = of(bytes);
        // Plain padding spells sequence 0, which no message has.
        return stamp.sequence == 0 ? null : stamp;
    }

    /** The payload as the plan gave it. */
    public static byte[] without(byte[] payload) {
        if (in(payload) == null) {
            return payload;
        }
        if (!hasMember(payload)) {
            return Arrays.copyOf(payload, payload.length - SUFFIX);
        }
        int quote = OPENING.length + TEXT;
        byte[] rest = Arrays.copyOfRange(payload, payload[quote + 1] == ',' ? quote + 1 : quote, payload.length);
        rest[0] = '{';
        return rest;
    }

    private byte[] asMember(byte[] payload, int from, boolean more) {
        ByteBuffer stamped = ByteBuffer.allocate(OPENING.length + TEXT + (more ? 2 : 1) + payload.length - from);
        stamped.put(OPENING).put(Base64.getUrlEncoder().encode(bytes())).put((byte) '"');
        if (more) {
            stamped.put((byte) ',');
        }
        return stamped.put(payload, from, payload.length - from).array();
    }

    private byte[] bytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(tag)
                .putLong(((long) publisher << SEQUENCE_BITS) | sequence)
                .putShort((short) (sentMicros >>> Integer.SIZE))
                .putInt((int) sentMicros)
                .array();
    }

    private static Stamp of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        int tag = buffer.getInt();
        long source = buffer.getLong();
        long sent = (Short.toUnsignedLong(buffer.getShort()) << Integer.SIZE) | Integer.toUnsignedLong(buffer.getInt());
        return new Stamp(tag, (int) (source >>> SEQUENCE_BITS), source & ((1L << SEQUENCE_BITS) - 1), sent);
    }

    private static @Nullable Stamp ofText(byte[] text) {
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(text);
            return bytes.length == BYTES ? of(bytes) : null;
        } catch (IllegalArgumentException notOurs) {
            return null;
        }
    }

    private static boolean hasMember(byte[] payload) {
        return payload.length >= SMALLEST_PAYLOAD
                && Arrays.equals(payload, 0, OPENING.length, OPENING, 0, OPENING.length);
    }

    private static int skipBlanks(byte[] payload, int from) {
        int at = from;
        while (at < payload.length && BLANKS.indexOf(payload[at]) >= 0) {
            at++;
        }
        return at;
    }
}
