package dev.proofload.results.intervals;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The measured run in three parts, told from its live users alone, so that it works under any thread group: until the
 * users are near their peak, while they are, and after. What a fault disturbed is in none.
 */
public record Phases(List<Slice> ramp, List<Slice> steady, List<Slice> tail) {
    private static final double NEAR_PEAK = 0.95;

    public static Phases of(Aggregate aggregate) {
        List<Slice> slices = aggregate.timeline().points().stream()
                .filter(point -> !point.warmUp() && point.slice().users() > 0)
                .filter(point -> !aggregate.faults().disturbs(point.slice().active()))
                .map(Timeline.Point::slice)
                .toList();
        double peak = slices.stream().mapToDouble(Slice::users).max().orElse(0);
        int[] near = IntStream.range(0, slices.size())
                .filter(index -> slices.get(index).users() >= peak * NEAR_PEAK)
                .toArray();
        int from = near.length == 0 ? 0 : near[0];
        int to = near.length == 0 ? 0 : near[near.length - 1] + 1;
        return new Phases(slices.subList(0, from), slices.subList(from, to), slices.subList(to, slices.size()));
    }
}
