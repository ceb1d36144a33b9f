package dev.proofload.results.intervals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/**
 * Cuts time into a bounded number of buckets, which widen by doubling from one second. They are aligned to the epoch, so
 * the order in which times arrive makes no difference. Not safe for several threads.
 */
public final class TimeGrid {
    private int mostBuckets;
    private final List<Runnable> mergers = new ArrayList<>();
    private long widthMillis = 1000;
    private long from = Long.MAX_VALUE;
    private long to = Long.MIN_VALUE;

    public TimeGrid(int mostBuckets) {
        this.mostBuckets = mostBuckets;
    }

    /** An empty map from a bucket's index to its value. Whenever buckets widen, neighbours in it are merged. */
    public <T> NavigableMap<Long, T> newSeries(BinaryOperator<T> merge) {
        NavigableMap<Long, T> series = new TreeMap<>();
        mergers.add(() -> {
            Map<Long, T> narrow = new TreeMap<>(series);
            series.clear();
            narrow.forEach((index, value) -> series.merge(index / 2, value, merge));
        });
        return series;
    }

    /** Takes effect with the next time that is included. */
    public void keepAtMost(int buckets) {
        mostBuckets = Math.min(mostBuckets, buckets);
    }

    /** Whether these times have room without wider buckets. */
    public boolean fits(long first, long last) {
        return Math.max(to, last) / widthMillis - Math.min(from, first) / widthMillis < mostBuckets;
    }

    /** Makes room for a time, and gives the index of its bucket. */
    public long include(long millis) {
        from = Math.min(from, millis);
        to = Math.max(to, millis);
        while (!fits(from, to)) {
            mergers.forEach(Runnable::run);
            widthMillis *= 2;
        }
        return millis / widthMillis;
    }

    public long widthMillis() {
        return widthMillis;
    }
}
