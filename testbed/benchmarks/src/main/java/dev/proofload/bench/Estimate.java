package dev.proofload.bench;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.Covariance;

/** A value with its 95% confidence interval, whose ends are infinite where the data bound nothing. */
public record Estimate(double value, double low, double high) {
    private static final double CONFIDENCE = 0.95;

    /** For a count, which has no error. */
    public static Estimate exact(double value) {
        return new Estimate(value, value, value);
    }

    /** The mean, with Student's interval. */
    public static Estimate mean(double... values) {
        double mean = StatUtils.mean(values);
        double margin = Math.sqrt(squaredErrorPerVariance(values.length) * StatUtils.variance(values));
        return new Estimate(mean, mean - margin, mean + margin);
    }

    /**
     * The ratio of the means of paired values, with Fieller's interval: every r for which Student's interval of
     * {@code above - r * below} holds zero. What slows both values of a pair alike therefore does not widen it.
     */
    public static Estimate ratio(double[] above, double[] below) {
        double scale = squaredErrorPerVariance(above.length);
        double top = StatUtils.mean(above);
        double bottom = StatUtils.mean(below);
        double a = bottom * bottom - scale * StatUtils.variance(below);
        double b = top * bottom - scale * new Covariance().covariance(above, below);
        double c = top * top - scale * StatUtils.variance(above);
        if (a <= 0) {
            // The divisor cannot be told from zero.
            return new Estimate(top / bottom, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        double root = Math.sqrt(Math.max(0, b * b - a * c));
        return new Estimate(top / bottom, (b - root) / a, (b + root) / a);
    }

    /** Through a function that only rises or only falls. */
    public Estimate map(DoubleUnaryOperator function) {
        double one = function.applyAsDouble(low);
        double other = function.applyAsDouble(high);
        return new Estimate(function.applyAsDouble(value), Math.min(one, other), Math.max(one, other));
    }

    public Estimate distanceFrom(double target) {
        Estimate ends = map(x -> Math.abs(x - target));
        return new Estimate(ends.value, low <= target && target <= high ? 0 : ends.low, ends.high);
    }

    private static double squaredErrorPerVariance(int count) {
        if (count < 2) {
            throw new IllegalArgumentException("An interval takes at least two values, not " + count);
        }
        double t = new TDistribution(null, count - 1).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
        return t * t / count;
    }
}
