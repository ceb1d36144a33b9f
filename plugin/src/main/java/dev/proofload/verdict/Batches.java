package dev.proofload.verdict;

import dev.proofload.results.Distribution;
import dev.proofload.results.Gauge;
import dev.proofload.results.Interval;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A run's successful response times as mean logarithms, by label and over time, in bounded memory. Neighbouring
 * samples are alike, so a run's noise shows between stretches of it, not between samples. For one thread.
 */
public final class Batches implements Consumer<Interval> {
    private static final int BATCHES = 10;
    private static final int MOST_BUCKETS = 400;

    private final Map<Role, Map<String, NavigableMap<Long, Gauge>>> logs = new EnumMap<>(Role.class);
    private Span seen = Span.NONE;
    private long width = 1000;

    @Override
    public void accept(Interval interval) {
        if (interval.warmUp()) {
            return;
        }
        for (Role role : Role.values()) {
            interval.tally()
                    .labels(role)
                    .forEach((label, outcomes) -> add(role, label, interval.atMillis(), outcomes.ok()));
        }
    }

    /** Up to ten means, of stretches with about as many samples each. */
    List<Double> means(LabelRow row) {
        Collection<Gauge> buckets = bucketsOf(row);
        long all = buckets.stream().mapToLong(Gauge::count).sum();
        Map<Long, Gauge> batches = new TreeMap<>();
        long before = 0;
        for (Gauge bucket : buckets) {
            batches.merge((before + bucket.count() / 2) * BATCHES / all, bucket, Gauge::plus);
            before += bucket.count();
        }
        return batches.values().stream().map(Gauge::mean).toList();
    }

    Optional<Double> mean(LabelRow row) {
        return bucketsOf(row).stream().reduce(Gauge::plus).map(Gauge::mean);
    }

    private Collection<Gauge> bucketsOf(LabelRow row) {
        return logs.getOrDefault(row.role(), Map.of())
                .getOrDefault(row.label(), Collections.emptyNavigableMap())
                .values();
    }

    private void add(Role role, String label, long at, Distribution times) {
        double[] sum = {0};
        long[] count = {0};
        // A clock of whole milliseconds reads 0 for anything below one.
        double least = times.wholeMillis() ? 0.5 : 0.001;
        times.forEachBucket((millis, samples) -> {
            sum[0] += Math.log(Math.max(least, millis)) * samples;
            count[0] += samples;
        });
        if (count[0] == 0) {
            return;
        }
        seen = seen.covering(new Span(at, at));
        while ((seen.to() - seen.from()) / width > MOST_BUCKETS) {
            width *= 2;
            logs.values()
                    .forEach(byLabel -> byLabel.replaceAll((name, buckets) -> {
                        NavigableMap<Long, Gauge> wider = new TreeMap<>();
                        buckets.forEach((index, bucket) -> wider.merge(index / 2, bucket, Gauge::plus));
                        return wider;
                    }));
        }
        logs.computeIfAbsent(role, absent -> new HashMap<>())
                .computeIfAbsent(label, absent -> new TreeMap<>())
                .merge(at / width, new Gauge(count[0], sum[0], 0, 0), Gauge::plus);
    }
}
