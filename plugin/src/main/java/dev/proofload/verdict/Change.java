package dev.proofload.verdict;

import java.util.List;

/**
 * How a label's typical (geometric mean) response time changed, in percent, with an interval. NaN when there were too
 * few batches to tell.
 */
public record Change(double percent, double low, double high) {
    static final Change UNKNOWN = new Change(Double.NaN, Double.NaN, Double.NaN);

    static final double LEAST_PERCENT = 3;

    /** Welch's interval on batch means of logarithms, widened (Bonferroni) for the number of changes looked at. */
    static Change between(List<Double> before, List<Double> after, int changes) {
        Estimate estimate = Estimate.between(before, after);
        double shift = estimate.value();
        double margin = estimate.marginAmong(changes);
        return new Change(Math.expm1(shift) * 100, Math.expm1(shift - margin) * 100, Math.expm1(shift + margin) * 100);
    }

    public boolean isSlower() {
        return low > LEAST_PERCENT;
    }

    public boolean isKnown() {
        return !Double.isNaN(percent);
    }

    public String reading() {
        if (!isKnown()) {
            return "too little data";
        }
        if (isSlower()) {
            return "slower";
        }
        return high < -LEAST_PERCENT ? "faster" : "within noise";
    }
}
