package dev.proofload.verdict;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** How much greater one mean of batches is than another, with its standard error. NaN with under two batches a side. */
record Estimate(double value, double error, double freedom) {
    private static final Estimate UNKNOWN = new Estimate(Double.NaN, Double.NaN, 1);
    private static final double RISK = 0.05;

    /** Welch's. */
    static Estimate between(List<Double> before, List<Double> after) {
        if (before.size() < 2 || after.size() < 2) {
            return UNKNOWN;
        }
        SummaryStatistics one = statistics(before);
        SummaryStatistics other = statistics(after);
        double first = one.getVariance() / one.getN();
        double second = other.getVariance() / other.getN();
        double freedom =
                Math.pow(first + second, 2) / (first * first / (one.getN() - 1) + second * second / (other.getN() - 1));
        return first + second > 1e-18
                ? new Estimate(other.getMean() - one.getMean(), Math.sqrt(first + second), freedom)
                : new Estimate(other.getMean() - one.getMean(), 0, 1);
    }

    /** Each batch against the one at the same place, which leaves out what a ramp or a step does to both runs alike. */
    static Estimate paired(List<Double> before, List<Double> after) {
        if (before.size() != after.size()) {
            return UNKNOWN;
        }
        return of(IntStream.range(0, before.size())
                .mapToObj(at -> after.get(at) - before.get(at))
                .toList());
    }

    /** Against zero. */
    static Estimate of(List<Double> batches) {
        return between(List.of(0.0, 0.0), batches);
    }

    /** How far the truth may lie from the value in one given direction, at 95%. */
    double margin() {
        return marginAt(RISK);
    }

    /** The half-width of an interval that holds at 95% together with so many others (Bonferroni). */
    double marginAmong(int looks) {
        return marginAt(RISK / looks / 2);
    }

    boolean isKnown() {
        return !Double.isNaN(value);
    }

    Estimate orTighter(Estimate other) {
        return other.margin() < margin() ? other : this;
    }

    /** Batches may agree by luck, more closely than independent samples could. */
    Estimate withErrorAtLeast(double least) {
        return error < least ? new Estimate(value, least, freedom) : this;
    }

    private double marginAt(double risk) {
        return error > 0 ? new TDistribution(null, freedom).inverseCumulativeProbability(1 - risk) * error : error;
    }

    private static SummaryStatistics statistics(List<Double> values) {
        SummaryStatistics statistics = new SummaryStatistics();
        values.forEach(statistics::addValue);
        return statistics;
    }
}
