package dev.proofload.net.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.io.ByteArrayOutputStream;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkFaultTest {
    private static final List<String> VALUES = List.of("delay 1h", "drop-replies", "reset", "refuse", "blackhole");

    @ParameterizedTest
    @CsvSource({
        "delay 200ms, delay 200ms",
        "' Delay   1.5 s ', delay 1500ms",
        "delay 1m30s, delay 90000ms",
        "DROP-REPLIES, drop-replies",
        "reset, reset",
        "refuse, refuse",
        "blackhole, blackhole"
    })
    void aValueIsReadInAnyCase(String text, String read) {
        assertThat(NetworkFault.parse(text)).hasToString(read).isEqualTo(NetworkFault.parse(read));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "delay", "delay 200", "delay 0ms", "delay -1s", "delay 2h", "reset 2s", "drop"})
    void anyOtherIsRefusedWithTheChoices(String text) {
        assertThatThrownBy(() -> NetworkFault.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(text, "drop-replies, reset, refuse, blackhole", "delay 200ms");
    }

    @ParameterizedTest
    @CsvSource({
        "delay 200ms|delay 1s, DELAY, 1200",
        "drop-replies|delay 5ms, DROP_REPLIES, 5",
        "reset|drop-replies, RESET, 0",
        "reset|refuse, REFUSE, 0",
        "blackhole|refuse|reset, BLACKHOLE, 0"
    })
    void delaysAddUpAndTheEffectThatStopsARequestEarliestHolds(String all, NetworkFault.Effect effect, long millis) {
        NetworkFault both = NetworkFault.together(
                Stream.of(all.split("\\|")).map(NetworkFault::parse).toList());

        assertThat(both.effect()).isEqualTo(effect);
        assertThat(both.delay()).hasMillis(millis);
    }

    /** Steps 0 to 4 begin a fault, 5 to 9 end one, 10 writes, and the others let a byte arrive. */
    @Property(tries = 500, seed = "19")
    void eachSideGetsAllThatWasSentOrItsStartAndThenAReset(@ForAll List<@IntRange(max = 14) Integer> steps) {
        NetworkFaults faults = new NetworkFaults();
        AtomicInteger resets = new AtomicInteger();
        FaultFilter filter = faults.filter(resets::incrementAndGet);
        filter.noteEstablished();
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        ByteArrayOutputStream delivered = new ByteArrayOutputStream();
        boolean writeLost = false;
        try {
            for (int step : steps) {
                if (step < 5) {
                    faults.begin(VALUES.get(step), NetworkFault.parse(VALUES.get(step)));
                } else if (step < 10) {
                    faults.end(VALUES.get(step - 5));
                } else if (step == 10) {
                    boolean passes = filter.passesWrite();
                    assertThat(passes && writeLost)
                            .as("a write after a lost one")
                            .isFalse();
                    writeLost = !passes;
                } else {
                    byte[] one = {(byte) sent.size()};
                    sent.writeBytes(one);
                    filter.arrived(one.clone());
                    delivered.write(one, 0, filter.take(one, 0, 1, true));
                }
            }
        } catch (SocketException e) {
            assertThat(resets).hasValue(1);
        }
        faults.close();

        assertThat(sent.toString(StandardCharsets.ISO_8859_1))
                .startsWith(delivered.toString(StandardCharsets.ISO_8859_1));
        if (writeLost || delivered.size() < sent.size()) {
            assertThat(resets).hasValue(1);
        }
    }
}
