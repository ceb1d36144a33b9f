package dev.proofload.results.measures;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.ObjLongConsumer;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Durations, recorded in microseconds and read in milliseconds. Count, mean and extremes are exact, and percentiles
 * are nearest-rank within 1%. Mergeable; not safe for several threads.
 */
public final class Distribution {
    private static final int FIRST_ROOM = 8;

    private @Nullable Histogram histogram;
    private byte @Nullable [] packed;
    private long count;
    private long sum;
    private long min = Long.MAX_VALUE;
    private long max;
    private boolean wholeMillis = true;

    /** Durations that were counted but are not known. One of them leaves every figure to {@code reported}. */
    private long unknown;

    private Reported reported = Reported.NOTHING;

    record Stored(long sum, long min, long max, boolean wholeMillis, String histogram) {}

    public void record(long micros) {
        long value = Math.max(0, micros);
        if (histogram == null && packed == null) {
            // A histogram grows by catching an exception, so it starts with room for times like the first.
            histogram = new Histogram(Math.max(2, Math.min(value, Integer.MAX_VALUE) * FIRST_ROOM), 2);
            histogram.setAutoResize(true);
        }
        histogram().recordValue(value);
        count++;
        sum += value;
        min = Math.min(min, value);
        max = Math.max(max, value);
        wholeMillis &= value % 1000 == 0;
    }

    public void add(Distribution other) {
        unknown += other.unknown;
        reported = Reported.NOTHING;
        if (other.count == 0) {
            return;
        }
        if (count == 0) {
            // Growing an empty one step by step would copy it many times over.
            histogram = other.histogram().copy();
        } else if (other.wholeMillis) {
            other.forEachValue(histogram()::recordValueWithCount);
        } else {
            histogram().add(other.histogram());
        }
        count += other.count;
        sum += other.sum;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        wholeMillis &= other.wholeMillis;
    }

    void countUnknown(long more) {
        unknown += more;
    }

    void describeAs(Reported figures) {
        reported = figures;
    }

    public long count() {
        return count + unknown;
    }

    public double sum() {
        return sum / 1000.0;
    }

    /** NaN when empty, like the other figures: what was not measured is not zero. */
    public double mean() {
        return unknown > 0 ? reported.mean() : sum() / count;
    }

    public double min() {
        return unknown > 0 || count == 0 ? reported.min() : min / 1000.0;
    }

    public double max() {
        return unknown > 0 || count == 0 ? reported.max() : max / 1000.0;
    }

    public double percentile(double percent) {
        if (unknown > 0 || count == 0) {
            return reported.percentile(percent);
        }
        Histogram values = histogram();
        long top = values.getValueAtPercentile(percent);
        if (top >= max) {
            return max();
        }
        // Whole milliseconds stay whole, so that "p95 <= 55ms" holds for samples of 55 ms.
        long value = wholeMillis ? top / 1000 * 1000 : values.medianEquivalentValue(top);
        return Math.max(min, value) / 1000.0;
    }

    /** Whether the source had no finer clock than milliseconds. */
    public boolean wholeMillis() {
        return count > 0 && wholeMillis;
    }

    /** Visits each occupied bucket in rising order, with its middle in milliseconds and its count. */
    public void forEachBucket(ObjLongConsumer<Double> visitor) {
        Histogram values = histogram();
        forEachValue((micros, times) -> visitor.accept(values.medianEquivalentValue(micros) / 1000.0, times));
    }

    private interface Counted {
        void accept(long micros, long count);
    }

    /** The histogram's own iterator visits every bucket from zero, though whole milliseconds can be in few of them. */
    private void forEachValue(Counted visitor) {
        Histogram values = histogram();
        for (long micros = min; micros <= max; ) {
            long times = values.getCountAtValue(micros);
            if (times > 0) {
                visitor.accept(micros, times);
            }
            long next = values.nextNonEquivalentValue(micros);
            long step = wholeMillis ? (next + 999) / 1000 * 1000 : next;
            if (step <= micros) {
                // Only a damaged file has times so long that they overflow.
                return;
            }
            micros = step;
        }
    }

    @JsonValue
    Stored stored() {
        if (count == 0) {
            return new Stored(0, 0, 0, true, "");
        }
        String encoded = Base64.getEncoder().encodeToString(encoded());
        return new Stored(sum, min, max, wholeMillis, encoded);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Distribution restored(Stored stored) {
        Distribution restored = new Distribution();
        if (!stored.histogram().isEmpty()) {
            restored.packed = Base64.getDecoder().decode(stored.histogram());
            restored.count = restored.histogram().getTotalCount();
            restored.sum = stored.sum();
            restored.min = stored.min();
            restored.max = stored.max();
            restored.wholeMillis = stored.wholeMillis();
        }
        return restored;
    }

    /** Shrinks it from some 10 KB to some 100 bytes, until its percentiles are next used or added to. */
    void pack() {
        if (histogram != null) {
            packed = count == 0 ? null : encoded();
            histogram = null;
        }
    }

    private byte[] encoded() {
        ByteBuffer bytes = ByteBuffer.allocate(histogram().getNeededByteBufferCapacity());
        int length = histogram().encodeIntoByteBuffer(bytes);
        return Arrays.copyOf(bytes.array(), length);
    }

    private Histogram histogram() {
        if (histogram == null) {
            histogram = new Histogram(2);
            if (packed != null) {
                histogram.add(Histogram.decodeFromByteBuffer(ByteBuffer.wrap(packed), 0));
                packed = null;
            }
        }
        return histogram;
    }
}
