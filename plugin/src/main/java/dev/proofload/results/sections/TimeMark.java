package dev.proofload.results.sections;

import dev.proofload.results.Span;
import java.util.Locale;

/** A named stretch of a run, or one moment in it, that every chart over time shows. */
public record TimeMark(Kind kind, String name, Span span) {

    /** Decides how the mark is drawn. */
    public enum Kind {
        WARM_UP,
        LEVEL,
        FAULT,
        RECOVERY,
        ANOMALY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public static TimeMark at(Kind kind, String name, long epochMillis) {
        return new TimeMark(kind, name, new Span(epochMillis, epochMillis));
    }
}
