package dev.proofload.verdict;

import dev.proofload.results.measures.Gauge;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A mean over the course of one run, bucket by bucket: of samples' logarithms, say, or of successes per millisecond.
 *
 * @param buckets each with its weight as the count, which is never zero
 */
record MeanSeries(List<Gauge> buckets) {
    private static final int BATCHES = 10;

    double mean() {
        return buckets.stream().mapToDouble(Gauge::sum).sum() / weight();
    }

    /** Up to ten means, of stretches of whole buckets that weigh about the same. */
    List<Double> batches() {
        long all = weight();
        Map<Long, Gauge> batches = new TreeMap<>();
        long before = 0;
        for (Gauge bucket : buckets) {
            batches.merge((before + bucket.count() / 2) * BATCHES / all, bucket, Gauge::plus);
            before += bucket.count();
        }
        return batches.values().stream().map(Gauge::mean).toList();
    }

    /** Even batches share the buckets at their edges, and would agree for that alone if there were as many as buckets. */
    int mostEvenBatches() {
        return Math.min(BATCHES, buckets.size() < 3 ? buckets.size() : buckets.size() * 2 / 3);
    }

    /** The means of stretches that weigh just the same, so that they line up with another run's. */
    List<Double> evenBatches(int count) {
        double size = (double) weight() / count;
        double[] means = new double[count];
        double from = 0;
        for (Gauge bucket : buckets) {
            double to = from + bucket.count();
            for (int batch = (int) (from / size); batch < count && batch * size < to; batch++) {
                means[batch] +=
                        bucket.mean() * (Math.min(to, (batch + 1) * size) - Math.max(from, batch * size)) / size;
            }
            from = to;
        }
        return Arrays.stream(means).boxed().toList();
    }

    private long weight() {
        return buckets.stream().mapToLong(Gauge::count).sum();
    }
}
