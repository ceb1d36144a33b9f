package dev.proofload.verdict;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.TimeGrid;
import dev.proofload.results.measures.Gauge;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * A run's successful response times, by label and over time, in memory that does not grow with its length. Neighbouring
 * samples are alike, so a run's noise shows between stretches of it, not between samples. For one thread.
 */
public final class Batches implements Consumer<Interval> {
    private static final int MOST_BUCKETS = 200;

    private final Map<Key, NavigableMap<Long, Times>> times = new HashMap<>();
    private final TimeGrid grid = new TimeGrid(MOST_BUCKETS);
    private final NavigableMap<Long, Span> active = grid.newSeries(Span::covering);

    private record Key(Role role, String label) {}

    @Override
    public void accept(Interval interval) {
        if (interval.warmUp()) {
            return;
        }
        if (!interval.active().isEmpty()) {
            long bucket = grid.include(interval.atMillis());
            active.merge(bucket, interval.active(), Span::covering);
        }
        for (Role role : Role.values()) {
            interval.tally().labels(role).forEach((label, outcomes) -> {
                Times more = Times.of(outcomes.ok());
                if (more.count() > 0) {
                    long bucket = grid.include(interval.atMillis());
                    times.computeIfAbsent(new Key(role, label), absent -> grid.newSeries(Times::plus))
                            .merge(bucket, more, Times::plus);
                }
            });
        }
    }

    /** Something summed over the rows' successes, for each success. */
    MeanSeries perSuccess(List<LabelRow> rows, ToDoubleFunction<Times> sum) {
        return new MeanSeries(List.copyOf(summed(rows, sum).values()));
    }

    /** The rows' successes per second. Time in which there was load and no success counts too. */
    MeanSeries rate(List<LabelRow> rows) {
        NavigableMap<Long, Gauge> buckets = new TreeMap<>();
        active.forEach((index, span) -> buckets.put(index, new Gauge(Math.max(1, span.to() - span.from()), 0, 0, 0)));
        summed(rows, Times::count).forEach((index, successes) -> {
            // A user's last sample may be counted just after the user has gone.
            Long bucket = buckets.floorKey(index);
            if (bucket != null) {
                buckets.merge(bucket, new Gauge(0, successes.sum() * 1000, 0, 0), Gauge::plus);
            }
        });
        return new MeanSeries(List.copyOf(buckets.values()));
    }

    private Map<Long, Gauge> summed(List<LabelRow> rows, ToDoubleFunction<Times> sum) {
        Map<Long, Gauge> buckets = new TreeMap<>();
        for (LabelRow row : rows) {
            times.getOrDefault(new Key(row.role(), row.label()), Collections.emptyNavigableMap())
                    .forEach((index, some) ->
                            buckets.merge(index, new Gauge(some.count(), sum.applyAsDouble(some), 0, 0), Gauge::plus));
        }
        return buckets;
    }
}
