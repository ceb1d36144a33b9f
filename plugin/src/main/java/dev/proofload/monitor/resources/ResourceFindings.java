package dev.proofload.monitor.resources;

import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.intervals.Phases;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Gauge;
import dev.proofload.verdict.Capacity;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the readings say about a run: gaps in them, what ran out at the knee, and a heap that keeps growing. */
final class ResourceFindings {
    /** The knee has 90% of the peak's throughput, so what limits the peak is not quite full there. */
    private static final Map<Resource, Double> SATURATED_FROM = new EnumMap<>(Map.of(
            Resource.CPU, 80.0,
            Resource.MACHINE_CPU, 80.0,
            Resource.HEAP, 90.0,
            Resource.GC, 10.0,
            Resource.MEMORY, 95.0,
            Resource.DISK, 80.0,
            Resource.POOL, 80.0,
            Resource.POOL_WAITING, 1.0));

    private static final double SHORTEST_STEADY_SECONDS = 60;
    private static final int STRETCHES = 4;
    private static final double LEAST_RISE = 1.05;

    private ResourceFindings() {}

    static List<Finding> of(List<Readings> targets, Aggregate aggregate, List<Level> levels) {
        List<Finding> findings = new ArrayList<>();
        List<Slice> steady = Phases.of(aggregate).steady();
        for (Readings target : targets) {
            gaps(target).ifPresent(findings::add);
            exporter(target).ifPresent(findings::add);
            growth(target, steady).ifPresent(findings::add);
        }
        levels.stream()
                .collect(Collectors.groupingBy(Level::group, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(rising -> Capacity.of(rising)
                        .knee()
                        .flatMap(knee -> atKnee(targets, knee))
                        // A run at one load shows no knee, and so has none to explain.
                        .filter(found -> !found.code().equals("knee-unexplained")
                                || !LevelRows.of(aggregate).isEmpty())
                        .ifPresent(findings::add));
        return findings;
    }

    private static Optional<Finding> gaps(Readings target) {
        long failed = target.count(Names.FAILED_SCRAPES);
        if (failed == 0) {
            return Optional.empty();
        }
        String why = target.measures().examples(Names.of(Names.FAILED_SCRAPES, target.target())).stream()
                .findFirst()
                .map(first -> " (" + first.text() + ")")
                .orElse("");
        return Optional.of(Finding.note(
                "monitor-gap",
                failed + " of " + Numbers.counted(target.count(Names.SCRAPES), "reading") + " of " + target.target()
                        + " failed" + why + ", so its resources are unknown for that time. Check the URL in monitor,"
                        + " and whether the target was down or too busy to answer."));
    }

    private static Optional<Finding> exporter(Readings target) {
        return target.isExporter() && target.resources().isEmpty()
                ? Optional.of(Finding.note(
                        "monitor-exporter",
                        target.target() + " is an exporter, so the CPU and memory on its page are its own and are left"
                                + " out. Name the series that you want in monitorSeries, and monitor node_exporter for"
                                + " the machine."))
                : Optional.empty();
    }

    private static Optional<Finding> atKnee(List<Readings> targets, Level knee) {
        List<Readings> read = targets.stream()
                .map(target -> target.in(knee.tally()))
                .filter(target -> !target.resources().isEmpty())
                .toList();
        List<String> saturated = new ArrayList<>();
        for (Readings target : read) {
            SATURATED_FROM.forEach((resource, from) -> {
                // A share of one processor says nothing of how many are left.
                boolean judged = resource != Resource.CPU || target.has(Resource.PROCESSORS);
                if (judged && target.mean(resource) >= from) {
                    saturated.add(resource.title + " " + Numbers.format(target.mean(resource), resource.unit) + " at "
                            + target.target());
                }
            });
        }
        String where = "At the knee, " + Numbers.counted(Math.max(1, Math.round(knee.users())), "user") + ", ";
        if (!saturated.isEmpty()) {
            return Optional.of(Finding.note(
                    "saturated-at-knee", where + "this was saturated: " + String.join("; ", saturated) + "."));
        }
        return read.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Finding.note(
                                "knee-unexplained",
                                where
                                        + "nothing monitored was saturated. Look for a lock, a worker pool, or a system behind the target."));
    }

    /** Garbage makes any heap rise, so only the lowest readings just after a collection are compared. */
    private static Optional<Finding> growth(Readings target, List<Slice> steady) {
        if (steady.size() < STRETCHES || Level.merge(steady).seconds() < SHORTEST_STEADY_SECONDS) {
            return Optional.empty();
        }
        double[] floors = IntStream.range(0, STRETCHES)
                .mapToObj(index ->
                        steady.subList(index * steady.size() / STRETCHES, (index + 1) * steady.size() / STRETCHES))
                .mapToDouble(stretch -> target.in(Slice.of(stretch).tally())
                        .gauge(Resource.HEAP_AFTER_GC)
                        .map(Gauge::min)
                        .orElse(Double.NaN))
                .toArray();
        if (!IntStream.range(1, STRETCHES).allMatch(index -> floors[index] >= floors[index - 1] * LEAST_RISE)) {
            return Optional.empty();
        }
        return Optional.of(Finding.note(
                "heap-growing",
                "Under steady load the heap of " + target.target() + " after collections kept growing, from "
                        + Numbers.format(floors[0], Metric.Unit.BYTES) + " to "
                        + Numbers.format(floors[STRETCHES - 1], Metric.Unit.BYTES)
                        + ". Run for longer to tell a leak from sessions or caches that fill up."));
    }
}
