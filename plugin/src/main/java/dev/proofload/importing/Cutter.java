package dev.proofload.importing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Gauge;
import dev.proofload.results.Interval;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Span;
import dev.proofload.results.Tally;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts samples, which come roughly in the order of time, into intervals. Those widen by doubling as a file turns out to
 * be long, in step with the {@link Timeline}, so their number and the memory stay bounded. For one thread.
 */
final class Cutter {
    private static final int MOST_BUCKETS = 1000;
    private static final int OPEN_BUCKETS = 16;

    private final Consumer<Interval> intervals;
    private final long warmUpEnd;
    private final LabelCap cap = new LabelCap();
    private final NavigableMap<Long, Bucket> open = new TreeMap<>();
    private final Tally untimed = new Tally();
    private NavigableMap<Long, Gauge> users = new TreeMap<>();
    private long width = 1000;
    private long from = Long.MAX_VALUE;
    private long to = Long.MIN_VALUE;
    private @Nullable Bucket current;

    private static final class Bucket {
        final Tally tally = new Tally();
        final long start;
        final long end;
        long userReadings;
        double userSum;

        Bucket(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    /** Samples that end before {@code warmUpEnd} are the warm-up. */
    Cutter(Consumer<Interval> intervals, long warmUpEnd) {
        this.intervals = intervals;
        this.warmUpEnd = warmUpEnd;
    }

    void add(Sample sample) {
        Tally tally = untimed;
        if (sample.startMillis != Sample.UNKNOWN) {
            from = Math.min(from, sample.startMillis);
            to = Math.max(to, sample.endMillis());
            Bucket bucket = bucketAt(sample.endMillis());
            if (sample.users > 0) {
                bucket.userReadings++;
                bucket.userSum += sample.users;
            }
            tally = bucket.tally;
        }
        boolean admitted = cap.admits(sample.label);
        if (!admitted && !tally.labels(sample.role()).containsKey(LabelCap.OTHERS)) {
            tally.report(LabelCap.REACHED);
        }
        Outcomes outcomes = tally.label(sample.role(), admitted ? sample.label : LabelCap.OTHERS);
        outcomes.transferred(sample.receivedBytes, sample.sentBytes);
        if (sample.success) {
            outcomes.succeeded(sample.elapsed * 1000);
        } else {
            outcomes.failed(
                    sample.elapsed * 1000,
                    ErrorKind.ofSample(sample.code, sample.message, !sample.failureMessage.isEmpty()),
                    () -> new Example(
                            sample.endMillis(),
                            (sample.code + " " + sample.message + "\n" + sample.failureMessage).strip()));
        }
    }

    void report(Finding finding) {
        untimed.report(finding);
    }

    /** Files of one run may overlap, as those of several engines do, and then their users add up. */
    void endFile() {
        closeAll();
        double live = users.isEmpty() ? 0 : users.firstEntry().getValue().mean();
        for (long at = from; at <= to; at = endOf(at)) {
            Gauge seen = users.get(at / width);
            live = seen == null ? live : seen.mean();
            Span span = new Span(at, Math.min(to, endOf(at)));
            intervals.accept(
                    new Interval(at, span, Math.round(live * (span.to() - at)), at < warmUpEnd, null, new Tally()));
        }
        if (untimed.total().count() > 0) {
            untimed.report(Finding.note(
                    "no-time-stamps",
                    "Samples have no usable time stamp, as when a spreadsheet rounds them, so throughput and"
                            + " the course over time are not measured for them."));
        }
        intervals.accept(new Interval(from <= to ? from : 0, Span.NONE, 0, false, null, untimed));
    }

    private Bucket bucketAt(long at) {
        Bucket bucket = current;
        if (bucket != null && at >= bucket.start && at < bucket.end) {
            return bucket;
        }
        while ((to - from) / width > MOST_BUCKETS) {
            widen();
        }
        long start = at / width * width;
        start = start < warmUpEnd && at >= warmUpEnd ? warmUpEnd : start;
        if (!open.containsKey(start) && open.size() == OPEN_BUCKETS) {
            close(
                    start > open.firstKey()
                            ? open.pollFirstEntry().getValue()
                            : open.pollLastEntry().getValue());
        }
        bucket = open.computeIfAbsent(start, key -> new Bucket(key, endOf(key)));
        current = bucket;
        return bucket;
    }

    private long endOf(long at) {
        long end = (at / width + 1) * width;
        return at < warmUpEnd ? Math.min(end, warmUpEnd) : end;
    }

    private void widen() {
        closeAll();
        NavigableMap<Long, Gauge> wider = new TreeMap<>();
        users.forEach((index, readings) -> wider.merge(index / 2, readings, Gauge::plus));
        users = wider;
        width *= 2;
    }

    private void closeAll() {
        open.values().forEach(this::close);
        open.clear();
        current = null;
    }

    private void close(Bucket bucket) {
        if (bucket.userReadings > 0) {
            users.merge(bucket.start / width, new Gauge(bucket.userReadings, bucket.userSum, 0, 0), Gauge::plus);
        }
        intervals.accept(new Interval(bucket.start, Span.NONE, 0, bucket.start < warmUpEnd, null, bucket.tally));
    }
}
