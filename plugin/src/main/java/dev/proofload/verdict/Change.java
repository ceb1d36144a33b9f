package dev.proofload.verdict;

import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * How a label's typical (geometric mean) response time changed, in percent, with an interval. NaN when there were too
 * few batches to tell.
 */
public record Change(double percent, double low, double high) {
    static final Change UNKNOWN = new Change(Double.NaN, Double.NaN, Double.NaN);

    private static final double FALSE_ALARMS = 0.05;
    private static final double LEAST_PERCENT = 3;

    /** Welch's interval on batch means of logarithms, widened (Bonferroni) for the number of changes looked at. */
    static Change between(List<Double> before, List<Double> after, int changes) {
        if (before.size() < 2 || after.size() < 2) {
            return UNKNOWN;
        }
        SummaryStatistics one = statistics(before);
        SummaryStatistics other = statistics(after);
        double first = one.getVariance() / one.getN();
        double second = other.getVariance() / other.getN();
        double margin = 0;
        if (first + second > 1e-18) {
            double freedom = Math.pow(first + second, 2)
                    / (first * first / (one.getN() - 1) + second * second / (other.getN() - 1));
            margin = new TDistribution(null, freedom).inverseCumulativeProbability(1 - FALSE_ALARMS / changes / 2)
                    * Math.sqrt(first + second);
        }
        double shift = other.getMean() - one.getMean();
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

    private static SummaryStatistics statistics(List<Double> values) {
        SummaryStatistics statistics = new SummaryStatistics();
        values.forEach(statistics::addValue);
        return statistics;
    }
}
