package dev.proofload.invariants.history;

import dev.proofload.stores.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** How an invariant's operations ended. An operation counts once, however many effects it has. For one thread. */
public final class OutcomeCounts {
    private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
    private long resent;

    /** Names each invariant among the effects once. */
    public static void forEachInvariant(List<KeyEffect> effects, Consumer<String> action) {
        for (int at = 0; at < effects.size(); at++) {
            String invariant = effects.get(at).invariant();
            int first = 0;
            while (!effects.get(first).invariant().equals(invariant)) {
                first++;
            }
            if (first == at) {
                action.accept(invariant);
            }
        }
    }

    public void add(Outcome outcome, int attempts) {
        counts.merge(outcome, 1L, Long::sum);
        resent += attempts > 1 ? 1 : 0;
    }

    public long of(Outcome outcome) {
        return counts.getOrDefault(outcome, 0L);
    }

    /** Those that were sent more than once. */
    public long resent() {
        return resent;
    }
}
