package dev.proofload.results.intervals;

import dev.proofload.results.Span;
import dev.proofload.results.measures.Tally;
import java.util.Collection;

/** Some intervals, folded. Not safe for several threads. */
public final class Slice {
    private final Tally tally = new Tally();
    private Span active = Span.NONE;
    private long userMillis;

    public void add(Interval interval) {
        tally.add(interval.tally());
        extend(interval.active(), interval.userMillis());
    }

    void addTotals(Interval interval) {
        tally.addTotals(interval.tally());
        extend(interval.active(), interval.userMillis());
    }

    void add(Slice other) {
        tally.add(other.tally);
        extend(other.active, other.userMillis);
    }

    public static Slice of(Collection<Slice> parts) {
        Slice whole = new Slice();
        parts.forEach(whole::add);
        return whole;
    }

    /** All of it as one interval, to analyse it as if it were a run. */
    public Interval asInterval() {
        return new Interval(active.from(), active, userMillis, false, null, tally);
    }

    public Tally tally() {
        return tally;
    }

    public Span active() {
        return active;
    }

    public double seconds() {
        return active.seconds();
    }

    /** The mean number of live users. */
    public double users() {
        return userMillis / 1000.0 / seconds();
    }

    private void extend(Span span, long moreUserMillis) {
        active = active.covering(span);
        userMillis += moreUserMillis;
    }
}
