package dev.proofload.importing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.TimeGrid;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Reported;
import dev.proofload.results.measures.Tally;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts samples, which come roughly in the order of time, into intervals. Those widen by doubling as a file turns out to
 * be long, in step with the {@link Timeline}, so their number and the memory stay bounded. For one thread.
 */
final class IntervalBuilder {
    private static final int OPEN_BUCKETS = 16;
    /** Over all open buckets, since a label's histograms take some 30 KB in each. Enough for two full buckets. */
    private static final int OPEN_LABELS = 2 * LabelCap.MOST_LABELS + 10;

    private static final Finding SUMMED = Finding.note(
            "summed-rows",
            "Some rows stand for several samples each (SampleCount), and hold only the sum of their times. Counts and"
                    + " means are exact, and percentiles and extremes are not measured for those labels.");

    private final Consumer<Interval> intervals;
    private final long warmUpEnd;
    private final ShownText shown = new ShownText();
    private final Pauses pauses;
    private final LabelCap cap = new LabelCap();
    private final NavigableMap<Long, Bucket> open = new TreeMap<>();
    private final RowCauses causes = new RowCauses();
    private final RowOutline outline = new RowOutline();
    private final Set<List<Object>> illustrated = new HashSet<>();
    private final Tally untimed = new Tally();
    private final TimeGrid grid = new TimeGrid(Timeline.MOST_BUCKETS);
    private final NavigableMap<Long, Gauge> users = grid.newSeries(Gauge::plus);
    private long from = Long.MAX_VALUE;
    private long to = Long.MIN_VALUE;
    private @Nullable Bucket current;
    private int openLabels;
    private boolean summed;

    private static final class Bucket {
        final Tally tally = new Tally();
        final long start;
        final long end;
        int labels;
        long userReadings;
        double userSum;

        Bucket(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    /** Samples that end before {@code warmUpEnd} are the warm-up. */
    IntervalBuilder(Consumer<Interval> intervals, long warmUpEnd, Pauses pauses) {
        this.pauses = pauses;
        this.intervals = intervals;
        this.warmUpEnd = warmUpEnd;
    }

    void add(Sample sample) {
        if (sample.count == 0) {
            return;
        }
        sample.label = shown.label(sample.label);
        Bucket bucket = sample.startMillis == Sample.UNKNOWN ? null : bucketOf(sample);
        Tally tally = bucket == null ? untimed : bucket.tally;
        boolean admitted = cap.admits(sample.label);
        if (!admitted && !tally.labels(sample.role()).containsKey(LabelCap.OTHERS)) {
            tally.report(LabelCap.REACHED);
        }
        String label = admitted ? sample.label : LabelCap.OTHERS;
        causes.add(sample, label, tally.causes());
        Outcomes outcomes = tally.label(sample.role(), label);
        boolean opened = outcomes.count() == 0;
        outline.add(sample, label, opened);
        record(sample, label, outcomes);
        if (opened && bucket != null) {
            bucket.labels++;
            openLabels++;
            while (openLabels > OPEN_LABELS && open.size() > 1) {
                closeFarEnd(bucket.start);
            }
        }
    }

    private void record(Sample sample, String label, Outcomes outcomes) {
        outcomes.transferred(sample.receivedBytes, sample.sentBytes);
        if (sample.count > 1) {
            summed = true;
            Reported times = Reported.ofMean(sample.count, (double) sample.elapsed / sample.count);
            outcomes.summarised(times, sample.errors, sample.errorKind(), exampleOf(sample));
        } else if (sample.success) {
            outcomes.succeeded(sample.elapsed * 1000);
        } else {
            ErrorKind kind = sample.errorKind();
            outcomes.failed(sample.elapsed * 1000, kind, () -> exampleOf(sample));
            if (illustrated.add(List.of(sample.role(), label, kind, sample.endMillis() < warmUpEnd))) {
                outcomes.illustrate(kind, ShownText.exchange(sample));
            }
        }
    }

    private static Example exampleOf(Sample sample) {
        String message = (sample.code + " " + sample.message + "\n" + sample.failureMessage).strip();
        return new Example(sample.endMillis(), ShownText.failure(message, sample.request));
    }

    void report(Finding finding) {
        untimed.report(finding);
    }

    /** Files of one run may overlap, as those of several engines do, and then their users add up. */
    void endFile() {
        causes.finish(untimed.causes());
        untimed.outline().add(outline.finish());
        closeAll();
        double live = users.isEmpty() ? 0 : users.firstEntry().getValue().mean();
        for (long at = from; at <= to; at = endOf(at)) {
            Gauge seen = users.get(at / grid.widthMillis());
            live = seen == null ? live : seen.mean();
            Span span = new Span(at, Math.min(to, endOf(at)));
            intervals.accept(
                    new Interval(at, span, Math.round(live * (span.to() - at)), at < warmUpEnd, null, new Tally()));
        }
        if (summed) {
            untimed.report(SUMMED);
        }
        if (untimed.total().count() > 0) {
            untimed.report(Finding.note(
                    "no-time-stamps",
                    "Samples have no usable time stamp, as when a spreadsheet rounds them, so throughput and"
                            + " the course over time are not measured for them."));
        }
        intervals.accept(new Interval(from <= to ? from : 0, Span.NONE, 0, false, null, untimed));
    }

    private Bucket bucketOf(Sample sample) {
        long shift = pauses.shift(sample.startMillis, sample.endMillis());
        from = Math.min(from, sample.startMillis - shift);
        to = Math.max(to, sample.endMillis() - shift);
        Bucket bucket = bucketAt(sample.endMillis() - shift);
        if (sample.users > 0) {
            bucket.userReadings++;
            bucket.userSum += sample.users;
        }
        return bucket;
    }

    private Bucket bucketAt(long at) {
        Bucket bucket = current;
        if (bucket != null && at >= bucket.start && at < bucket.end) {
            return bucket;
        }
        if (!grid.fits(from, to)) {
            closeAll();
            grid.include(from);
            grid.include(to);
        }
        long start = at / grid.widthMillis() * grid.widthMillis();
        start = start < warmUpEnd && at >= warmUpEnd ? warmUpEnd : start;
        if (!open.containsKey(start) && open.size() == OPEN_BUCKETS) {
            closeFarEnd(start);
        }
        bucket = open.computeIfAbsent(start, key -> new Bucket(key, endOf(key)));
        current = bucket;
        return bucket;
    }

    private long endOf(long at) {
        long end = (at / grid.widthMillis() + 1) * grid.widthMillis();
        return at < warmUpEnd ? Math.min(end, warmUpEnd) : end;
    }

    private void closeFarEnd(long keep) {
        close((keep > open.firstKey() ? open.pollFirstEntry() : open.pollLastEntry()).getValue());
    }

    private void closeAll() {
        open.values().forEach(this::close);
        open.clear();
        current = null;
    }

    private void close(Bucket bucket) {
        openLabels -= bucket.labels;
        if (bucket.userReadings > 0) {
            users.merge(
                    bucket.start / grid.widthMillis(),
                    new Gauge(bucket.userReadings, bucket.userSum, 0, 0),
                    Gauge::plus);
        }
        intervals.accept(new Interval(bucket.start, Span.NONE, 0, bucket.start < warmUpEnd, null, bucket.tally));
    }
}
