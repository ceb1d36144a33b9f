package dev.proofload.verdict;

import dev.proofload.results.measures.Distribution;
import java.util.SortedMap;
import java.util.TreeMap;

/** Some response times in milliseconds, in a small part of the memory that a histogram takes. Immutable. */
final class Times {
    private final float[] millis;
    private final long[] counts;
    private final double logSum;
    private final long count;

    private Times(SortedMap<Float, Long> byMillis, double logSum) {
        millis = new float[byMillis.size()];
        counts = byMillis.values().stream().mapToLong(Long::longValue).toArray();
        int at = 0;
        long all = 0;
        for (float time : byMillis.keySet()) {
            all += counts[at];
            millis[at++] = time;
        }
        this.logSum = logSum;
        this.count = all;
    }

    static Times of(Distribution times) {
        SortedMap<Float, Long> byMillis = new TreeMap<>();
        double[] logSum = {0};
        // A clock of whole milliseconds reads 0 for anything below one.
        double least = times.wholeMillis() ? 0.5 : 0.001;
        times.forEachBucket((time, samples) -> {
            byMillis.merge(time.floatValue(), samples, Long::sum);
            logSum[0] += Math.log(Math.max(least, time)) * samples;
        });
        return new Times(byMillis, logSum[0]);
    }

    Times plus(Times other) {
        SortedMap<Float, Long> byMillis = new TreeMap<>();
        for (Times part : new Times[] {this, other}) {
            for (int at = 0; at < part.millis.length; at++) {
                byMillis.merge(part.millis[at], part.counts[at], Long::sum);
            }
        }
        return new Times(byMillis, logSum + other.logSum);
    }

    long count() {
        return count;
    }

    double logSum() {
        return logSum;
    }

    long countAbove(double threshold) {
        long above = 0;
        for (int at = millis.length - 1; at >= 0 && millis[at] > threshold; at--) {
            above += counts[at];
        }
        return above;
    }
}
