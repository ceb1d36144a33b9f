package dev.proofload.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
    private Duration now = Duration.ZERO;

    @Test
    void theWarmUpIsDiscardedAndTheSidesTakeTurnsAtGoingFirst() {
        double[][] endedAt = rounds(3, 8).run(List.of(taking(1), taking(1)));

        assertThat(endedAt[0]).containsExactly(5, 8, 9, 12);
        assertThat(endedAt[1]).containsExactly(6, 7, 10, 11);
    }

    @ParameterizedTest
    @CsvSource({"10, 6", "15, 4", "16, 3", "45, 2"})
    void aSlowerMachineGetsFewerRoundsButNeverOne(int seconds, int expected) {
        assertThat(rounds(0, 60).run(List.of(taking(seconds)))[0]).hasSize(expected);
    }

    private Rounds rounds(int warmUpSeconds, int seconds) {
        return new Rounds(Duration.ofSeconds(warmUpSeconds), Duration.ofSeconds(seconds), () -> now.toNanos());
    }

    private Callable<Double> taking(int seconds) {
        return () -> {
            now = now.plusSeconds(seconds);
            return (double) now.toSeconds();
        };
    }
}
