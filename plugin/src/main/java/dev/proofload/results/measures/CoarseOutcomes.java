package dev.proofload.results.measures;

/**
 * Counts, and the times of successes within 3%, in a twentieth of the memory that {@link Outcomes} takes: enough for
 * one point of a chart. Mergeable; not safe for several threads.
 */
public final class CoarseOutcomes {
    private static final double BIN_WIDTH = Math.log(1.04);

    /** Stands for a time of zero, which has no logarithm. It is below the clock's microsecond. */
    private static final double ZERO_MILLIS = 0.0005;

    private int[] bins = {};
    private int firstBin;
    private long successes;
    private long timed;
    private long errors;
    private double min = Double.POSITIVE_INFINITY;
    private double max;

    public void add(Outcomes outcomes) {
        errors += outcomes.errors();
        successes += outcomes.count() - outcomes.errors();
        Distribution times = outcomes.ok();
        if (!outcomes.isSummarised() && times.count() > 0) {
            cover(times.min(), times.max());
            times.forEachBucket((millis, count) -> bins[binOf(millis) - firstBin] += (int) count);
            timed += times.count();
        }
    }

    /** Adds the other, and returns this one. */
    public CoarseOutcomes absorb(CoarseOutcomes other) {
        errors += other.errors;
        successes += other.successes;
        if (other.timed > 0) {
            cover(other.min, other.max);
            for (int at = 0; at < other.bins.length; at++) {
                bins[other.firstBin + at - firstBin] += other.bins[at];
            }
            timed += other.timed;
        }
        return this;
    }

    public long successes() {
        return successes;
    }

    public long errors() {
        return errors;
    }

    /** In milliseconds; NaN when no success was timed. */
    public double percentile(double percent) {
        long below = 0;
        for (int at = 0; at < bins.length; at++) {
            below += bins[at];
            if (below * 100.0 >= timed * percent) {
                double middle = Math.exp((firstBin + at + 0.5) * BIN_WIDTH);
                return firstBin + at == binOf(0) ? 0 : Math.max(min, Math.min(max, middle));
            }
        }
        return Double.NaN;
    }

    /** With a bin to spare at each end, since a histogram's bucket may have its middle beyond the exact extremes. */
    private void cover(double least, double most) {
        min = Math.min(min, least);
        max = Math.max(max, most);
        int first = binOf(min) - 1;
        int length = binOf(max) + 2 - first;
        if (length > bins.length) {
            int[] wider = new int[length];
            System.arraycopy(bins, 0, wider, bins.length == 0 ? 0 : firstBin - first, bins.length);
            bins = wider;
            firstBin = first;
        }
    }

    private static int binOf(double millis) {
        return (int) Math.floor(Math.log(Math.max(ZERO_MILLIS, millis)) / BIN_WIDTH);
    }
}
