package dev.proofload.services.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StoreTest {
    private static final Store.Reading READING = new Store.Reading(7, "21.5");

    private final Store store = new Store(10);

    @Test
    void preparedWriteIsInvisibleUntilCommitted() {
        assertThat(store.prepare("t", READING)).isTrue();
        assertThat(store.readAll()).isEmpty();
        assertThat(store.commit("t")).isTrue();
        assertThat(store.readAll()).containsExactly(new Store.Row(1, READING));
    }

    @Test
    void committedWriteSurvivesASecondCommitAndAnAbort() {
        store.prepare("t", READING);
        store.commit("t");
        assertThat(store.commit("t")).isTrue();
        assertThat(store.abort("t")).isFalse();
        assertThat(store.readAll()).hasSize(1);
    }

    @Test
    void abortedTransactionCanOnlyBeAbortedAgain() {
        store.prepare("t", READING);
        store.abort("t");
        assertThat(store.abort("t")).isTrue();
        assertThat(store.prepare("t", READING)).isFalse();
        assertThat(store.commit("t")).isFalse();
        assertThat(store.readAll()).isEmpty();
    }

    @Test
    void commitWithoutPrepareIsRefused() {
        assertThat(store.commit("t")).isFalse();
    }
}
