package dev.proofload.results.measures;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What the counts by label and kind leave open: which failures made each transaction fail, and which were wrong answers
 * against the rule for their kind. A failure is counted again at each transaction around it, under a longer {@code
 * within}. Mergeable; not safe for several threads.
 */
public final class Causes {
    /** A failure that is dropped here is not excused by its transaction's limit, which errs on the safe side. */
    private static final int MOST = 20_000;

    @JsonIgnore
    private final Map<Cause, Long> counts = new HashMap<>();

    private boolean fromStorage;

    record Stored(Cause cause, long count) {}

    public void count(Cause cause, long more) {
        if (counts.size() < MOST || counts.containsKey(cause)) {
            counts.merge(cause, more, Long::sum);
        }
    }

    public void add(Causes other) {
        other.counts.forEach(this::count);
    }

    void forget(Cause cause, long count) {
        counts.computeIfPresent(cause, (same, all) -> all > count ? all - count : null);
    }

    void keepOnly(Predicate<Cause> wanted) {
        counts.keySet().removeIf(wanted.negate());
    }

    public Map<Cause, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    /** False for an interval that was stored without causes, of which nothing is then known. */
    public boolean wereStored() {
        return fromStorage;
    }

    @JsonValue
    List<Stored> stored() {
        return counts.entrySet().stream()
                .map(entry -> new Stored(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(Stored::toString))
                .toList();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Causes restored(List<Stored> stored) {
        Causes causes = new Causes();
        stored.forEach(one -> causes.count(one.cause(), one.count()));
        causes.fromStorage = true;
        return causes;
    }
}
