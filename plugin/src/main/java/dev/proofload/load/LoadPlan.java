package dev.proofload.load;

import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.Settings;
import dev.proofload.settings.Shape;

/** A shape with its settings, before any run. */
public interface LoadPlan {
    /** The most users that are live at once, on all engines together. */
    int mostUsers();

    EndCondition ending();

    ShapeLine outline();

    /** What one engine is to do, as far as that is known beforehand. */
    PlannedLoad planned(Share share);

    /** Call on JMeter's engine thread. */
    Load start(LoadContext run, String group);

    /** Throws {@link BadInputException} when the shape's settings are missing or do not fit together. */
    static LoadPlan of(Shape shape, Settings settings) {
        return switch (shape) {
            case RAMP -> RampLoad.Plan.of(settings);
            case STEPS -> StepsLoad.Plan.of(settings);
            case SPIKE -> SpikeLoad.Plan.of(settings);
            case RATE -> RateLoad.Plan.of(settings);
            case BREAKPOINT -> BreakpointLoad.Plan.of(settings);
        };
    }
}
