package dev.proofload.atomicity.read;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A participant's prepared transactions that name no known write. Safe for any thread. */
final class UnknownTransactions {
    private final Set<String> traced = new HashSet<>();
    private final Map<String, Long> firstSeen = new LinkedHashMap<>();
    private @Nullable Set<String> atTheStart;
    private long lastRead;

    synchronized void read(List<String> prepared, long atMillis) {
        Set<String> now = Set.copyOf(prepared);
        atTheStart = Objects.requireNonNullElse(atTheStart, now);
        firstSeen.keySet().retainAll(now);

        prepared.forEach(id -> firstSeen.putIfAbsent(id, atMillis));
        lastRead = atMillis;
    }

    synchronized void traced(String id) {
        traced.add(id);
    }

    /** Transaction managers make ids of their own, so one that came with the load and has stayed may be a write's. */
    synchronized Optional<Finding> finding(String participant, long stuckAfterMillis) {
        List<String> unknown =
                firstSeen.keySet().stream().filter(id -> !traced.contains(id)).toList();
        Set<String> older = Objects.requireNonNullElse(atTheStart, Set.of());
        boolean stuck = unknown.stream()
                .anyMatch(id ->
                        !older.contains(id) && lastRead - firstSeen.getOrDefault(id, lastRead) >= stuckAfterMillis);
        return unknown.stream()
                .findFirst()
                .map(first -> new Finding(
                        stuck ? Finding.Effect.INCONCLUSIVE : Finding.Effect.NOTE,
                        "stray-transactions",
                        "The participant \"" + participant + "\" holds "
                                + Numbers.counted(unknown.size(), "prepared transaction")
                                + " that no write's id is part of, such as " + first
                                + ". A write that is in doubt there is counted as absent."));
    }
}
