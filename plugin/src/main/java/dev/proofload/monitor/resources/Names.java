package dev.proofload.monitor.resources;

import dev.proofload.results.measures.MeasureName;

/** The measures of the {@code resources} section that are not a {@link Resource}. Each is tagged with its target. */
final class Names {
    static final String PREFIX = "resources.";
    /** The target's place in the user's list, from 1. */
    static final String POSITION = "position";

    /** 1 for each reading of an exporter, which may answer well and yet give no resource. */
    static final String EXPORTER = "exporter";

    static final String SCRAPES = "scrapes";
    static final String GAP_MILLIS = "gapMillis";
    static final String FAILED_SCRAPES = "failedScrapes";
    static final String TIMER_CALLS = "timerCalls";
    static final String TIMER_MICROS = "timerMicros";
    static final String SERIES = "series";

    private Names() {}

    static String of(String what, String target) {
        return MeasureName.tagged(PREFIX + what, "target", target);
    }

    static String of(String what, String target, String name) {
        return MeasureName.tagged(of(what, target), "name", name);
    }
}
