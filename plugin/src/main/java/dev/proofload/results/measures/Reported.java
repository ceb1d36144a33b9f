package dev.proofload.results.measures;

import java.util.Map;

/**
 * The figures of durations that another tool summarised, where the durations themselves are gone. Milliseconds; NaN is
 * "not given".
 *
 * @param percentiles by percent
 */
public record Reported(long count, double mean, double min, double max, Map<Integer, Double> percentiles) {

    static final Reported NOTHING = new Reported(0, Double.NaN, Double.NaN, Double.NaN, Map.of());

    public static Reported ofMean(long count, double mean) {
        return new Reported(count, mean, Double.NaN, Double.NaN, Map.of());
    }

    /** Percentiles cannot be merged, so they are dropped. */
    Reported plus(Reported other) {
        long both = count + other.count;
        return new Reported(
                both,
                (mean * count + other.mean * other.count) / both,
                Math.min(min, other.min),
                Math.max(max, other.max),
                Map.of());
    }

    double percentile(double percent) {
        return percent == Math.rint(percent) ? percentiles.getOrDefault((int) percent, Double.NaN) : Double.NaN;
    }
}
