package dev.proofload.results.intervals;

import dev.proofload.results.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * A run's totals over time in at most {@value #MOST_BUCKETS} buckets. Not safe for several threads.
 */
public final class Timeline {
    /** One fewer than a chart's thousand, since the end of the warm-up splits a bucket. */
    public static final int MOST_BUCKETS = 999;

    private final TimeGrid grid = new TimeGrid(MOST_BUCKETS);
    private final Map<Long, Slice> warmUp = grid.newSeries(Timeline::merge);
    private final Map<Long, Slice> measured = grid.newSeries(Timeline::merge);
    private Slice filling = new Slice();

    /** One bucket. Its slice holds the total and the features' measures, without labels. */
    public record Point(long atMillis, long widthMillis, boolean warmUp, Slice slice) {}

    void add(Interval interval) {
        long index = grid.include(interval.atMillis());
        Slice bucket = (interval.warmUp() ? warmUp : measured).computeIfAbsent(index, absent -> new Slice());
        if (!bucket.equals(filling)) {
            // A thousand buckets of open histograms would take some 50 MB.
            filling.tally().pack();
            filling = bucket;
        }
        bucket.addTotals(interval);
    }

    public List<Point> points() {
        List<Point> points = new ArrayList<>();
        long width = grid.widthMillis();
        warmUp.forEach((index, slice) -> points.add(new Point(index * width, width, true, slice)));
        measured.forEach((index, slice) -> points.add(new Point(index * width, width, false, slice)));
        points.sort(Comparator.comparingLong(Point::atMillis));
        return points;
    }

    /** Where each point begins on a chart over time. The start of the load and the end of the warm-up fall within a bucket. */
    public static List<Double> seconds(List<Point> points) {
        return seconds(points, origin(points));
    }

    /** The zero of a chart over time: the start of the measured load, from which faults count too, or else of the run. */
    public static long origin(List<Point> points) {
        return points.stream()
                .filter(point -> !point.warmUp() && !point.slice().active().isEmpty())
                .map(point -> point.slice().active().from())
                .findFirst()
                .orElse(points.isEmpty() ? 0 : points.get(0).atMillis());
    }

    /** For only some of a run's points, with the origin of all. */
    public static List<Double> seconds(List<Point> points, long origin) {
        List<Double> seconds = new ArrayList<>();
        long begin = Long.MIN_VALUE;
        for (Point point : points) {
            Span load = point.slice().active();
            begin = Math.max(begin, load.isEmpty() ? point.atMillis() : Math.max(point.atMillis(), load.from()));
            seconds.add((begin - origin) / 1000.0);
        }
        return seconds;
    }

    private static Slice merge(Slice earlier, Slice later) {
        earlier.add(later);
        earlier.tally().pack();
        later.tally().pack();
        return earlier;
    }
}
