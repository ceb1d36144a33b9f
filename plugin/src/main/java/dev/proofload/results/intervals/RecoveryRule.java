package dev.proofload.results.intervals;

import dev.proofload.results.measures.Outcomes;

/**
 * When a system is back to how it was before a burst or a fault.
 *
 * @param p95 of the successes before, in milliseconds; NaN when there were none, and then any will do
 * @param errorShare of the samples before, from 0 to 1
 */
public record RecoveryRule(double p95, double errorShare) {
    /** Recovery is the first of this many calm seconds in a row, or of all that are left. */
    public static final int CALM_SECONDS = 3;

    /** The figures may be exceeded by half, and the p95 by the few milliseconds that are noise on any machine. */
    private static final double SLACK = 1.5;

    private static final double NOISE_MILLIS = 5;

    public static RecoveryRule of(Outcomes before) {
        return new RecoveryRule(before.ok().percentile(95), (double) before.errors() / Math.max(1, before.count()));
    }

    public boolean isCalm(Outcomes now) {
        return succeeds(now) && isQuick(now);
    }

    boolean succeeds(Outcomes now) {
        return now.ok().count() > 0 && (double) now.errors() / now.count() <= errorShare * SLACK;
    }

    boolean isQuick(Outcomes now) {
        return Double.isNaN(p95) || now.ok().percentile(95) <= p95 * SLACK + NOISE_MILLIS;
    }

    /** A system that is busy answers that much more slowly to more users, fault or no fault. */
    RecoveryRule forUsers(double timesAsMany) {
        return timesAsMany > 1 ? new RecoveryRule(p95 * timesAsMany, errorShare) : this;
    }
}
