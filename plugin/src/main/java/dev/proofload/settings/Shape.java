package dev.proofload.settings;

import java.util.Locale;

/** How load changes over a run. */
public enum Shape {
    RAMP,
    STEPS,
    SPIKE,
    RATE,
    BREAKPOINT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
