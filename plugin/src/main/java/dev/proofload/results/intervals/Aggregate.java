package dev.proofload.results.intervals;

import dev.proofload.results.measures.RunOutline;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fold over a run's intervals, in memory that does not grow with its length. However the intervals were split,
 * and in whatever order they come, the result is the same; only {@link FaultWindows} needs their order. Not safe for several
 * threads.
 */
public final class Aggregate {
    private final Slice warmUp = new Slice();
    private final Slice measured = new Slice();
    private final Timeline timeline = new Timeline();
    private final LabelTimelines labelTimelines = new LabelTimelines();
    private final LastAnswers lastAnswers = new LastAnswers();
    private final FaultWindows faults = new FaultWindows();
    private final Map<LoadStep, Slice> steps = new HashMap<>();

    public void add(Interval interval) {
        faults.add(interval, measured);
        (interval.warmUp() ? warmUp : measured).add(interval);
        timeline.add(interval);
        labelTimelines.add(interval);
        lastAnswers.add(interval);
        LoadStep step = interval.step();
        if (step != null && !interval.warmUp()) {
            steps.computeIfAbsent(step, absent -> new Slice()).add(interval);
        }
    }

    /** The run after its warm-up, which is what statistics and limits are about. */
    public Slice measured() {
        return measured;
    }

    public Slice warmUp() {
        return warmUp;
    }

    /** Warm-up included, which is what checks of correctness are about. */
    public Slice whole() {
        return Slice.of(List.of(warmUp, measured));
    }

    public Timeline timeline() {
        return timeline;
    }

    public RunOutline outline() {
        RunOutline outline = new RunOutline();
        outline.add(warmUp.tally().outline());
        outline.add(measured.tally().outline());
        return outline;
    }

    public LabelTimelines labelTimelines() {
        return labelTimelines;
    }

    public FaultWindows faults() {
        return faults;
    }

    public LastAnswers lastAnswers() {
        return lastAnswers;
    }

    /** The announced levels in the order they ran. */
    public Map<LoadStep, Slice> steps() {
        Map<LoadStep, Slice> ordered = new LinkedHashMap<>();
        steps.entrySet().stream()
                .sorted(Comparator.comparingLong((Map.Entry<LoadStep, Slice> step) ->
                                step.getValue().active().from())
                        .thenComparingInt(step -> step.getKey().number()))
                .forEach(step -> ordered.put(step.getKey(), step.getValue()));
        return ordered;
    }
}
