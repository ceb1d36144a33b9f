package dev.proofload.monitor.resources;

import dev.proofload.results.Metric;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.sections.Block;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The tables and charts of the {@code resources} section. */
final class ResourceBlocks {
    private static final List<Resource> BY_LEVEL = List.of(
            Resource.CPU,
            Resource.HEAP_USED,
            Resource.HEAP,
            Resource.GC,
            Resource.THREADS,
            Resource.MEMORY,
            Resource.DISK,
            Resource.POOL);
    private static final List<List<Resource>> CHARTS = List.of(
            List.of(Resource.CPU, Resource.MACHINE_CPU, Resource.GC),
            List.of(Resource.HEAP_USED),
            List.of(Resource.MEMORY_USED),
            List.of(Resource.HEAP, Resource.MEMORY, Resource.POOL, Resource.DISK),
            List.of(Resource.THREADS, Resource.GOROUTINES),
            List.of(Resource.POOL_USED, Resource.POOL_WAITING),
            List.of(Resource.DISK_READ, Resource.DISK_WRITTEN),
            List.of(Resource.NETWORK_RECEIVED, Resource.NETWORK_SENT));

    private ResourceBlocks() {}

    static List<Block> tables(Readings target, List<Level> levels) {
        List<List<Object>> rows = new ArrayList<>();
        for (Resource resource : target.resources()) {
            Gauge gauge = target.gauge(resource).orElseThrow();
            rows.add(List.of(heading(resource), scaled(resource, gauge.mean()), scaled(resource, gauge.max())));
        }
        target.series().forEach((name, gauge) -> rows.add(List.of(name, gauge.mean(), gauge.max())));
        List<Block> blocks = new ArrayList<>();
        if (!rows.isEmpty()) {
            blocks.add(new Block.Table(target.target(), List.of("Resource", "Mean", "Highest"), rows));
        }
        if (!target.timers().isEmpty()) {
            blocks.add(new Block.Table(
                    "Timers at " + target.target(),
                    List.of("Timer", "Count", "Mean (ms)"),
                    target.timers().entrySet().stream()
                            .map(timer -> List.<Object>of(
                                    timer.getKey(),
                                    timer.getValue().count(),
                                    timer.getValue().mean()))
                            .toList()));
        }
        if (!rows.isEmpty() && !levels.isEmpty()) {
            List<Map<String, Object>> cells =
                    levels.stream().map(level -> cells(target, level)).toList();
            blocks.add(new Block.Table(
                    target.target() + " by level",
                    List.copyOf(cells.get(0).keySet()),
                    cells.stream().map(row -> List.copyOf(row.values())).toList()));
        }
        return blocks;
    }

    static List<Block> charts(List<Readings> targets, List<Timeline.Point> points) {
        List<Block> charts = new ArrayList<>();
        for (List<Resource> together : CHARTS) {
            List<Block.Series> lines = new ArrayList<>();
            for (Readings target : targets) {
                String at = targets.size() == 1 ? "" : " at " + target.target();
                together.stream()
                        .filter(target::has)
                        .forEach(resource -> lines.add(
                                line(resource.title + at, target, points, then -> scaled(resource, then.mean(resource)))
                                        .showing(resource.metric().stream().toList())));
            }
            Resource first = together.get(0);
            addChart(charts, chartTitle(first), unit(first), points, lines);
        }
        List<Block.Series> timers = new ArrayList<>();
        for (Readings target : targets) {
            String at = targets.size() == 1 ? "" : " at " + target.target();
            target.timers()
                    .keySet()
                    .forEach(name -> timers.add(line(name + at, target, points, then -> timer(then, name))
                            .showing(List.of(ResourcesSection.timer(name)))));
            target.series()
                    .keySet()
                    .forEach(name -> addChart(
                            charts,
                            name + at,
                            "",
                            points,
                            List.of(line(name, target, points, then -> series(then, name))
                                    .showing(List.of(ResourcesSection.series(name))))));
        }
        addChart(charts, "The target's own timers", "ms", points, timers);
        return charts;
    }

    private static Map<String, Object> cells(Readings target, Level level) {
        Readings then = target.in(level.tally());
        Map<String, Object> cells = new LinkedHashMap<>();
        cells.put("Users", level.users());
        BY_LEVEL.stream()
                .filter(target::has)
                .forEach(resource -> cells.put(heading(resource), scaled(resource, then.mean(resource))));
        for (Resource resource : List.of(Resource.CPU, Resource.HEAP_USED)) {
            if (target.has(resource)) {
                cells.put(
                        resource.title + " per user (" + unit(resource) + ")",
                        scaled(resource, then.mean(resource)) / level.users());
            }
        }
        target.timers().keySet().forEach(name -> cells.put(name + " (ms)", timer(then, name)));
        target.series().keySet().forEach(name -> cells.put(name, series(then, name)));
        return cells;
    }

    private static double timer(Readings readings, String name) {
        return Optional.ofNullable(readings.timers().get(name))
                .map(Readings.Timer::mean)
                .orElse(Double.NaN);
    }

    private static double series(Readings readings, String name) {
        return Optional.ofNullable(readings.series().get(name)).map(Gauge::mean).orElse(Double.NaN);
    }

    private static Block.Series line(
            String name, Readings target, List<Timeline.Point> points, Function<Readings, Double> figure) {
        return new Block.Series(
                name,
                points.stream()
                        .map(point -> target.in(point.slice().tally()))
                        .map(figure)
                        .toList());
    }

    private static void addChart(
            List<Block> charts, String title, String unit, List<Timeline.Point> points, List<Block.Series> lines) {
        if (lines.stream().flatMap(line -> line.y().stream()).anyMatch(Double::isFinite)) {
            charts.add(new Block.Chart(title, Block.Chart.TIME, unit, Timeline.seconds(points), lines));
        }
    }

    private static String chartTitle(Resource first) {
        return switch (first) {
            case HEAP -> "Share in use";
            case DISK_READ -> "Disk traffic a second";
            case NETWORK_RECEIVED -> "Network traffic a second";
            default -> first.title;
        };
    }

    private static String heading(Resource resource) {
        return resource.title + (unit(resource).isEmpty() ? "" : " (" + unit(resource) + ")");
    }

    private static String unit(Resource resource) {
        return resource.unit == Metric.Unit.BYTES ? "MB" : resource.unit == Metric.Unit.PERCENT ? "%" : "";
    }

    private static double scaled(Resource resource, double value) {
        return resource.unit == Metric.Unit.BYTES ? value / (1 << 20) : value;
    }
}
