package dev.proofload.atomicity.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnknownTransactionsTest {
    private final UnknownTransactions unknown = new UnknownTransactions();

    @Test
    void onlyATransactionThatCameDuringTheRunAndStayedCastsDoubt() {
        unknown.read(List.of("old"), 0);
        unknown.read(List.of("old", "passing"), 1000);
        unknown.read(List.of("old", "new"), 5000);
        assertThat(unknown.finding("db", 1000)).map(Finding::effect).contains(Finding.Effect.NOTE);

        unknown.read(List.of("old", "new"), 6000);
        assertThat(unknown.finding("db", 1000)).map(Finding::effect).contains(Finding.Effect.INCONCLUSIVE);
    }

    @Test
    void aTransactionOfAKnownWriteIsNoStray() {
        unknown.read(List.of("tx-1"), 0);
        unknown.traced("tx-1");

        assertThat(unknown.finding("db", 0)).isEmpty();
    }
}
