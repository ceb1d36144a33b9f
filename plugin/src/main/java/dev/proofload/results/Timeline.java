package dev.proofload.results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * A run's totals over time in at most {@value #MOST_BUCKETS} buckets, which widen by doubling. They are aligned to the
 * epoch, so the order in which intervals arrive makes no difference. Not safe for several threads.
 */
public final class Timeline {
    /** One fewer than a chart's thousand, since the end of the warm-up splits a bucket. */
    static final int MOST_BUCKETS = 999;

    private static final Comparator<Key> IN_TIME_ORDER =
            Comparator.comparingLong(Key::index).thenComparing(key -> !key.warmUp());

    private NavigableMap<Key, Slice> buckets = new TreeMap<>(IN_TIME_ORDER);
    private long widthMillis = 1000;
    private Slice filling = new Slice();

    private record Key(long index, boolean warmUp) {}

    /** One bucket. Its slice holds the total and the features' measures, without labels. */
    public record Point(long atMillis, long widthMillis, boolean warmUp, Slice slice) {}

    void add(Interval interval) {
        Slice bucket = buckets.computeIfAbsent(
                new Key(interval.atMillis() / widthMillis, interval.warmUp()), absent -> new Slice());
        if (!bucket.equals(filling)) {
            // A thousand buckets of open histograms would take some 50 MB.
            filling.tally().pack();
            filling = bucket;
        }
        bucket.addTotals(interval);
        while (buckets.lastKey().index() - buckets.firstKey().index() >= MOST_BUCKETS) {
            widen();
        }
    }

    public List<Point> points() {
        List<Point> points = new ArrayList<>();
        buckets.forEach(
                (key, slice) -> points.add(new Point(key.index() * widthMillis, widthMillis, key.warmUp(), slice)));
        return points;
    }

    private void widen() {
        NavigableMap<Key, Slice> wider = new TreeMap<>(IN_TIME_ORDER);
        buckets.forEach((key, slice) -> {
            Slice merged = wider.putIfAbsent(new Key(key.index() / 2, key.warmUp()), slice);
            if (merged != null) {
                merged.add(slice);
                merged.tally().pack();
                slice.tally().pack();
            }
        });
        buckets = wider;
        widthMillis *= 2;
    }
}
