package dev.proofload.atomicity.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class StraysTest {
    private final Strays strays = new Strays();

    @Test
    void onlyATransactionThatCameDuringTheRunAndStayedCastsDoubt() {
        strays.read(List.of("old"), 0);
        strays.read(List.of("old", "passing"), 1000);
        strays.read(List.of("old", "new"), 5000);
        assertThat(strays.finding("db", 1000)).map(Finding::effect).contains(Finding.Effect.NOTE);

        strays.read(List.of("old", "new"), 6000);
        assertThat(strays.finding("db", 1000)).map(Finding::effect).contains(Finding.Effect.INCONCLUSIVE);
    }

    @Test
    void aTransactionOfAKnownWriteIsNoStray() {
        strays.read(List.of("tx-1"), 0);
        strays.traced("tx-1");

        assertThat(strays.finding("db", 0)).isEmpty();
    }
}
