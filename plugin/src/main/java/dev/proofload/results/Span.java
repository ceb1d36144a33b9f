package dev.proofload.results;

/** A stretch of wall-clock time in epoch milliseconds, or none. */
public record Span(long from, long to) {
    public static final Span NONE = new Span(0, -1);

    public boolean isEmpty() {
        return to < from;
    }

    /** From the earlier start to the later end. */
    public Span covering(Span other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return new Span(Math.min(from, other.from), Math.max(to, other.to));
    }

    /** A stretch too short for the clock counts as a millisecond, so that a rate stays finite. */
    public double seconds() {
        return isEmpty() ? Double.NaN : Math.max(1, to - from) / 1000.0;
    }
}
