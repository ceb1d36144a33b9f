package dev.proofload.results.intervals;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.measures.CoarseOutcomes;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Each label's samples over a run's time, warm-up included. All labels share {@value #MOST_CELLS} buckets, so the more
 * labels there are, the wider their buckets. Not safe for several threads.
 */
public final class LabelTimelines {
    private static final int MOST_CELLS = 30_000;
    private static final int MOST_BUCKETS = 500;

    private final TimeGrid grid = new TimeGrid(MOST_BUCKETS);
    private final NavigableMap<Long, Span> active = grid.newSeries(Span::covering);
    private final Map<Key, NavigableMap<Long, CoarseOutcomes>> labels = new HashMap<>();

    private record Key(Role role, String label) {}

    void add(Interval interval) {
        for (Role role : Role.values()) {
            interval.tally().labels(role).forEach((label, outcomes) -> {
                NavigableMap<Long, CoarseOutcomes> series = seriesOf(new Key(role, label));
                series.computeIfAbsent(grid.include(interval.atMillis()), absent -> new CoarseOutcomes())
                        .add(outcomes);
            });
        }
        if (!interval.active().isEmpty()) {
            active.merge(grid.include(interval.atMillis()), interval.active(), Span::covering);
        }
    }

    /** By a bucket's index, the part of it in which there was load. */
    public NavigableMap<Long, Span> active() {
        return Collections.unmodifiableNavigableMap(active);
    }

    /** By a bucket's index. A bucket in which the label had no sample is missing. */
    public NavigableMap<Long, CoarseOutcomes> of(Role role, String label) {
        return Collections.unmodifiableNavigableMap(
                labels.getOrDefault(new Key(role, label), Collections.emptyNavigableMap()));
    }

    public long widthMillis() {
        return grid.widthMillis();
    }

    private NavigableMap<Long, CoarseOutcomes> seriesOf(Key key) {
        return labels.computeIfAbsent(key, absent -> {
            grid.keepAtMost(Math.max(2, MOST_CELLS / (labels.size() + 1)));
            return grid.newSeries(CoarseOutcomes::absorb);
        });
    }
}
