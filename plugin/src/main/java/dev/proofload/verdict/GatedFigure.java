package dev.proofload.verdict;

import dev.proofload.results.Metric;
import java.util.Locale;

/**
 * One figure of a side, held against the first side's and the tolerance.
 *
 * @param label empty for the total
 * @param before in milliseconds, or per second
 * @param evidence what the outcome rests on, in a few words
 */
public record GatedFigure(String label, Figure figure, double before, double after, Outcome outcome, String evidence) {

    public enum Figure {
        TYPICAL,
        P95,
        P99,
        THROUGHPUT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Gravest first. */
    public enum Outcome {
        WORSE,
        TOO_NOISY,
        /** Nothing speaks against the figure, but it rests on too little to be shown within the tolerance. */
        FEW_SAMPLES,
        WITHIN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    public Metric.Unit unit() {
        return figure == Figure.THROUGHPUT ? Metric.Unit.PER_SECOND : Metric.Unit.MILLIS;
    }

    public double percent() {
        return (after / before - 1) * 100;
    }
}
