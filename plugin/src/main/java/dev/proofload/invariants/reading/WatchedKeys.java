package dev.proofload.invariants.reading;

import dev.proofload.invariants.HistoryRecorder;
import dev.proofload.invariants.history.Amounts;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.settings.BadInputException;
import dev.proofload.stores.read.KeyReader;
import dev.proofload.stores.read.KeyReader.Held;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * The keys of one invariant that has a reader. A counter's key that is absent counts as 0, provided that the reader
 * has shown that it can find any. For one thread at a time.
 */
public final class WatchedKeys implements AutoCloseable {
    private static final int TRIES_BEFORE_THE_LOAD = 3;
    private static final long PAUSE_MILLIS = 250;
    private static final int MOST_SETTLE_TIMES = 10;

    private final InvariantRule rule;
    private final KeyReader reader;
    private final Duration settle;
    private final Duration recovery;
    private Map<String, Held> first = Map.of();

    /**
     * @param settle how long the final values must stay as they are
     * @param recovery how long the store may be unreadable after the load
     */
    public WatchedKeys(InvariantRule rule, KeyReader reader, Duration settle, Duration recovery) {
        this.rule = rule;
        this.reader = reader;
        this.settle = ObjectUtils.max(settle, rule.staleAfter().plusMillis(1));
        this.recovery = recovery;
    }

    /** Returns why a key could not be read. Throws {@link BadInputException} for a counter that holds no number. */
    public Optional<String> readFirst(HistoryRecorder history) throws InterruptedException {
        first = reader.readAll();
        for (int tries = 1; tries < TRIES_BEFORE_THE_LOAD && problemIn(first).isPresent(); tries++) {
            Thread.sleep(PAUSE_MILLIS);
            first = reader.readAll();
        }
        Optional<String> problem = problemIn(first);
        if (problem.isEmpty() && rule.kind() == InvariantKind.COUNTER) {
            first.forEach((key, held) -> history.first(counted(key, held)));
        }
        return problem;
    }

    /** Waits for a store that is coming back, and then until two reads that are the settle time apart agree. */
    public void readLast(HistoryRecorder history) throws InterruptedException {
        long patientUntil = System.nanoTime() + recovery.toNanos();
        long giveUpAt = patientUntil + MOST_SETTLE_TIMES * settle.toNanos();
        Map<String, Held> before = reader.readAll();
        while (true) {
            if (System.nanoTime() - patientUntil < 0 && mayBeRestarting(before)) {
                Thread.sleep(PAUSE_MILLIS);
                before = reader.readAll();
                continue;
            }
            Thread.sleep(settle.toMillis());
            long began = System.nanoTime();
            Map<String, Held> after = reader.readAll();
            boolean settled = agree(before, after);
            if (settled || began - giveUpAt >= 0) {
                boolean neverFound = Stream.of(first, after)
                        .flatMap(read -> read.values().stream())
                        .allMatch(held -> held.value() == null);
                after.forEach(
                        (key, held) -> history.last(settled ? last(key, held, neverFound) : stillChanging(key), began));
                return;
            }
            before = after;
        }
    }

    @Override
    public void close() {
        reader.close();
    }

    /** A server that is still starting may also say that it has no such key. */
    private boolean mayBeRestarting(Map<String, Held> read) {
        return problemIn(read).isPresent()
                || first.entrySet().stream()
                        .anyMatch(was -> was.getValue().value() != null
                                && read.getOrDefault(was.getKey(), was.getValue())
                                                .value()
                                        == null);
    }

    private KeyReading last(String key, Held held, boolean neverFound) {
        if (held.problem() != null || neverFound) {
            return KeyReading.unreadable(
                    rule.name(),
                    key,
                    Objects.requireNonNullElse(held.problem(), "its reader found no key, before the load or after it"));
        }
        try {
            return rule.kind() == InvariantKind.COUNTER
                    ? counted(key, held)
                    : KeyReading.ofRegister(rule.name(), key, held.value());
        } catch (BadInputException e) {
            return KeyReading.unreadable(rule.name(), key, String.valueOf(e.getMessage()));
        }
    }

    private KeyReading stillChanging(String key) {
        return KeyReading.unreadable(
                rule.name(), key, "the values were still changing long after the load. To wait longer, raise recovery");
    }

    private KeyReading counted(String key, Held held) {
        try {
            return KeyReading.ofCounter(
                    rule.name(), key, held.value() == null ? BigDecimal.ZERO : Amounts.parse(held.value()));
        } catch (BadInputException e) {
            throw e.at("The invariant \"" + rule.name() + "\", the value that was read for the key \"" + key + '"');
        }
    }

    private static boolean agree(Map<String, Held> before, Map<String, Held> after) {
        return before.entrySet().stream().allMatch(was -> {
            Held now = after.getOrDefault(was.getKey(), was.getValue());
            return Objects.equals(now.value(), was.getValue().value())
                    && (now.problem() == null) == (was.getValue().problem() == null);
        });
    }

    private static Optional<String> problemIn(Map<String, Held> read) {
        return read.entrySet().stream()
                .filter(entry -> entry.getValue().problem() != null)
                .map(entry -> "the key \"" + entry.getKey() + "\" could not be read: "
                        + entry.getValue().problem())
                .findFirst();
    }
}
