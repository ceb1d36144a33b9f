package dev.proofload.monitor.export;

import dev.proofload.results.measures.Distribution;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Durations as a Prometheus histogram counts them. Not safe for several threads. */
final class Buckets {
    private static final double[] BOUNDS = {
        0.0001,
        0.00025,
        0.0005,
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.075,
        0.1,
        0.15,
        0.25,
        0.35,
        0.5,
        0.75,
        1,
        1.5,
        2,
        3,
        5,
        7.5,
        10,
        15,
        30,
        60,
        Double.POSITIVE_INFINITY
    };
    /** From the middle of a distribution's own bucket to its lower edge, so that 100 ms counts as at most 0.1 s. */
    private static final double TO_LOWER_EDGE = 1 / 1.004;

    private final long[] counts = new long[BOUNDS.length];
    private double millis;

    void add(Distribution durations) {
        if (durations.count() == 0) {
            return;
        }
        millis += durations.sum();
        durations.forEachBucket((middle, count) -> {
            int found = Arrays.binarySearch(BOUNDS, Math.max(durations.min(), middle * TO_LOWER_EDGE) / 1000);
            counts[found >= 0 ? found : -found - 1] += count;
        });
    }

    void addTo(Families families, String name, String help, Map<String, String> labels) {
        long total = 0;
        for (int index = 0; index < BOUNDS.length; index++) {
            total += counts[index];
            Map<String, String> bounded = new LinkedHashMap<>(labels);
            bounded.put("le", bound(BOUNDS[index]));
            families.histogramPart(name, "_bucket", help, bounded, (double) total);
        }
        families.histogramPart(name, "_sum", help, labels, millis / 1000);
        families.histogramPart(name, "_count", help, labels, (double) total);
    }

    private static String bound(double seconds) {
        return Double.isInfinite(seconds)
                ? "+Inf"
                : BigDecimal.valueOf(seconds).stripTrailingZeros().toPlainString();
    }
}
