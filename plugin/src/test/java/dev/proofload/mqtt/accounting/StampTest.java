package dev.proofload.mqtt.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StampTest {
    private static final Stamp STAMP = new Stamp(-5, 3, 7, 1_000_000);
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    @Property(seed = "1", tries = 300)
    void anyStampIsReadBackFromAnyPayload(
            @ForAll int tag,
            @ForAll @IntRange(max = Stamp.MOST_PUBLISHERS - 1) int publisher,
            @ForAll @LongRange(min = 1, max = (1L << 40) - 1) long sequence,
            @ForAll @LongRange(max = (1L << 48) - 1) long sent,
            @ForAll byte[] payload) {
        Stamp stamp = new Stamp(tag, publisher, sequence, sent);
        assertThat(Stamp.in(stamp.into(payload))).isEqualTo(stamp);
        assertThat(Stamp.in(stamp.into("{}".getBytes(StandardCharsets.UTF_8)))).isEqualTo(stamp);
        assertThat(Stamp.in(payload)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{ }", "{\r\n \"a\": [1]\r\n}\n", "[1,2]", "21.5", "\"on\"", "null"})
    void jsonStaysValidAndComesBackAsItWas(String text) throws IOException {
        byte[] stamped = STAMP.into(text.getBytes(StandardCharsets.UTF_8));
        JsonNode value = JSON.readTree(stamped);
        assertThat(value instanceof ObjectNode object ? object.without("_pl") : value)
                .isEqualTo(JSON.readTree(text));
        assertThat(Stamp.without(stamped)).asString(StandardCharsets.UTF_8).isEqualTo(text);
    }

    @Test
    void theSpellingOnTheWireStaysAsItIs() {
        assertThat(STAMP.into("{\"a\":1}".getBytes(StandardCharsets.UTF_8)))
                .asString()
                .isEqualTo("{\"_pl\":\"____-wAAAwAAAAAHAAAAD0JA\",\"a\":1}");
    }

    @Property(seed = "1", tries = 100)
    void aFillerHasItsSizeOnceStamped(@ForAll @IntRange(min = Stamp.SMALLEST_PAYLOAD, max = 5000) int size) {
        assertThat(STAMP.into(Message.filler(size, Accounting.PAYLOAD))).hasSize(size);
        assertThat(Message.filler(size, Accounting.COUNT)).hasSize(size);
        assertThat(Stamp.in(Message.filler(size, Accounting.COUNT))).isNull();
    }
}
