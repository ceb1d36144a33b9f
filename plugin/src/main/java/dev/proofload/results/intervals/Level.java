package dev.proofload.results.intervals;

import dev.proofload.results.measures.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One level of load with what was counted at it: the total and the features' measures.
 *
 * @param group the thread group whose step it was; empty for a level cut from a ramp
 * @param users as announced for a step, and the mean for a ramp
 */
public record Level(String group, double users, double seconds, Tally tally) {
    private static final int RAMP_LEVELS = 10;
    /** A scrap of a second, as at the start of a run, would give a throughput that means nothing. */
    private static final double SHORTEST_SECONDS = 0.5;

    /** A run's levels, by group and rising users: its steps, or else its ramp cut into ten, without the tail. */
    public static List<Level> of(Aggregate aggregate) {
        return aggregate.steps().isEmpty() ? ofRamp(Phases.of(aggregate)) : ofSteps(aggregate);
    }

    public double okThroughput() {
        return tally.total().ok().count() / seconds;
    }

    private static List<Level> ofSteps(Aggregate aggregate) {
        Map<String, SortedMap<Integer, List<Slice>>> byGroup = new LinkedHashMap<>();
        aggregate.steps().forEach((step, whole) -> {
            List<Slice> slices = whole.active().isEmpty() ? List.of() : undisturbed(whole, aggregate);
            if (!slices.isEmpty()) {
                byGroup.computeIfAbsent(step.group(), absent -> new TreeMap<>())
                        .computeIfAbsent(step.users(), absent -> new ArrayList<>())
                        .addAll(slices);
            }
        });
        List<Level> levels = new ArrayList<>();
        byGroup.forEach((group, byUsers) -> byUsers.forEach((users, slices) -> {
            Level merged = merge(slices);
            levels.add(new Level(group, users, merged.seconds(), merged.tally()));
        }));
        // Groups that step side by side pass through other sums of users for a moment.

        boolean sideBySide = levels.stream().anyMatch(level -> level.group().contains(LoadStep.JOINT));
        levels.removeIf(level -> sideBySide && level.seconds() < SHORTEST_SECONDS);
        return levels;
    }

    /** An outage says nothing of what a step's users can get. */
    private static List<Slice> undisturbed(Slice step, Aggregate aggregate) {
        if (!aggregate.faults().disturbs(step.active())) {
            return List.of(step);
        }
        return aggregate.timeline().points().stream()
                .filter(point -> !point.warmUp())
                .map(Timeline.Point::slice)
                .filter(slice -> !slice.active().isEmpty()
                        && step.active().covering(slice.active()).equals(step.active())
                        && !aggregate.faults().disturbs(slice.active()))
                .toList();
    }

    private static List<Level> ofRamp(Phases phases) {
        List<Slice> rising =
                Stream.concat(phases.ramp().stream(), phases.steady().stream()).toList();
        double peak = rising.stream().mapToDouble(Slice::users).max().orElse(0);
        List<Level> levels = rising.stream()
                .collect(Collectors.groupingBy(
                        slice -> Math.ceil(slice.users() / peak * RAMP_LEVELS - 1e-9),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(Level::merge)
                .toList();
        List<Level> longEnough = levels.stream()
                .filter(level -> level.seconds() >= SHORTEST_SECONDS)
                .toList();
        return longEnough.isEmpty() && !rising.isEmpty() ? List.of(merge(rising)) : longEnough;
    }

    /** The slices need not be neighbours, so their times are added up. */
    public static Level merge(List<Slice> slices) {
        double seconds = slices.stream().mapToDouble(Slice::seconds).sum();
        double userSeconds = slices.stream()
                .mapToDouble(slice -> slice.users() * slice.seconds())
                .sum();
        return new Level("", userSeconds / seconds, seconds, Slice.of(slices).tally());
    }
}
