package dev.proofload.verdict;

import dev.proofload.results.Metric;
import dev.proofload.results.measures.Cause;
import java.time.Duration;
import java.util.Optional;

/**
 * One thing that must hold.
 *
 * @param text the limit as the user wrote it
 * @param label whose samples it is about; empty for the total
 * @param bound in the metric's unit
 * @param stopAfter how long it may stay broken before the run is stopped
 */
public record Limit(
        String text, String label, Metric metric, Operator operator, double bound, Optional<Duration> stopAfter) {

    public enum Operator {
        AT_MOST("<="),
        AT_LEAST(">="),
        EQUAL("=="),
        NOT_EQUAL("!="),
        BELOW("<"),
        ABOVE(">");

        private final String sign;

        Operator(String sign) {
            this.sign = sign;
        }

        @Override
        public String toString() {
            return sign;
        }
    }

    public boolean holdsFor(double value) {
        return switch (operator) {
            case AT_MOST -> value <= bound;
            case AT_LEAST -> value >= bound;
            case EQUAL -> value == bound;
            case NOT_EQUAL -> value != bound;
            case BELOW -> value < bound;
            case ABOVE -> value > bound;
        };
    }

    /** Whether it is on errors: on all, on wrong answers, or on one kind. */
    public boolean isOnErrors() {
        return SampleMetrics.ERROR_NAMES.contains(metric.name());
    }

    boolean isOnAllErrors() {
        return metric.name().equals(SampleMetrics.ERRORS);
    }

    /** Whether its metric takes in such errors, whatever its label. */
    boolean counts(Cause cause) {
        return isOnAllErrors()
                || (metric.name().equals(SampleMetrics.WRONG) && cause.wrong())
                || metric.name().equals(SampleMetrics.errorsOf(cause.kind()));
    }

    boolean names(LabelRow row) {
        return !label.isEmpty() && row.name().strip().equals(label);
    }
}
