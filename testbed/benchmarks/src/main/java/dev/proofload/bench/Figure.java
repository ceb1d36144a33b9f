package dev.proofload.bench;

import dev.proofload.results.Numbers;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A measured figure beside its goal, which is the most that it may be.
 *
 * @param unit as it follows a number, such as "%" or " MB"
 * @param basis what it was worked out from, or why it could not be
 */
public record Figure(String what, Estimate estimate, double goal, String unit, String basis) {

    /** Ours as a multiple of the baseline's, from one value of each in every round. */
    public static Figure ratio(String what, double[] ours, double[] baseline, String unit, double goal) {
        return new Figure(what, Estimate.ratio(ours, baseline), goal, "×", means(ours, baseline, unit));
    }

    public static Figure count(String what, long count, long goal, String basis) {
        return new Figure(what, Estimate.exact((double) count), (double) goal, "", basis);
    }

    static Figure failed(String what, String why) {
        return new Figure(what, Estimate.exact(Double.NaN), Double.NaN, "", why);
    }

    /** Such as "8.2 against 19.2 µs, 6 rounds". */
    public static String means(double[] ours, double[] baseline, String unit) {
        return Numbers.format(StatUtils.mean(ours)) + " against " + Numbers.format(StatUtils.mean(baseline)) + " "
                + unit + ", " + Numbers.counted(ours.length, "round");
    }

    /** The whole interval decides, never the value alone. */
    Result result() {
        if (!Double.isFinite(estimate.value())) {
            return Result.FAILED;
        }
        if (estimate.high() <= goal) {
            return Result.MET;
        }
        return estimate.low() > goal ? Result.MISSED : Result.TOO_NOISY;
    }
}
