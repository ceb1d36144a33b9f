package dev.proofload.distributed.controller;

import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Merges the engines' intervals second by second, so that whatever follows a run live sees the whole load. A second is
 * passed on once every engine is beyond it. For one thread.
 */
final class MergedSeconds {
    private final Consumer<Interval> merged;
    private final long[] latest;
    private final SortedMap<Long, Map<Part, Interval>> open = new TreeMap<>();

    /** What must stay apart within a second. */
    private record Part(boolean warmUp, @Nullable LoadStep step) {}

    MergedSeconds(int engines, Consumer<Interval> merged) {
        this.merged = merged;
        latest = new long[engines];
    }

    /** Takes the interval over, and may change its tally. */
    void add(int engine, Interval interval) {
        long second = interval.atMillis() / 1000;
        open.computeIfAbsent(second, absent -> new LinkedHashMap<>())
                .merge(new Part(interval.warmUp(), interval.step()), interval, MergedSeconds::merge);
        advance(engine, second);
    }

    /** This engine sends no more. */
    void finish(int engine) {
        advance(engine, Long.MAX_VALUE);
    }

    private void advance(int engine, long second) {
        latest[engine] = Math.max(latest[engine], second);
        SortedMap<Long, Map<Part, Interval>> whole =
                open.headMap(Arrays.stream(latest).min().orElseThrow());
        whole.values().forEach(parts -> parts.values().forEach(merged));
        whole.clear();
    }

    private static Interval merge(Interval one, Interval other) {
        one.tally().add(other.tally());
        return new Interval(
                Math.min(one.atMillis(), other.atMillis()),
                one.active().covering(other.active()),
                one.userMillis() + other.userMillis(),
                one.warmUp(),
                one.step(),
                one.tally(),
                one.faults().plus(other.faults()));
    }
}
