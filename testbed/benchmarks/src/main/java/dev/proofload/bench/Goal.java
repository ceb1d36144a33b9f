package dev.proofload.bench;

import dev.proofload.results.Numbers;

/**
 * A measured figure beside the most it may be.
 *
 * @param detail the figures that it was worked out from
 */
public record Goal(String what, double value, double most, String detail) {

    /** Ours as a multiple of the baseline's. */
    public static Goal ratio(String what, double ours, double baseline, String unit, double most) {
        return new Goal(
                what,
                ours / baseline,
                most,
                Numbers.format(ours) + " against " + Numbers.format(baseline) + " " + unit);
    }

    boolean isMet() {
        return value <= most;
    }

    String line() {
        return (isMet() ? "met     " : "MISSED  ") + what + ": " + Numbers.format(value) + ", goal at most "
                + Numbers.format(most) + " (" + detail + ")";
    }
}
