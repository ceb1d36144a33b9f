package dev.proofload.monitor.resources;

import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code resources} section: what the monitored targets used, over the measured period and at each level. */
public final class ResourcesSection implements Section {
    private static final String TIMER = "timer.";
    private static final String SERIES = "series.";

    @Override
    public Set<Metric> metrics() {
        return Stream.concat(
                        Stream.of(Resource.values()).flatMap(resource -> resource.metric().stream()),
                        Stream.of(timer("*"), series("*")))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean isOfALevel(Metric metric) {
        return true;
    }

    @Override
    public Set<String> claims() {
        return Set.of("resources");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        List<Readings> whole = Readings.all(aggregate.whole().tally().measures());
        if (whole.isEmpty()) {
            return Optional.empty();
        }
        Slice measured = aggregate.measured();
        List<Readings> targets =
                whole.stream().map(target -> target.in(measured.tally())).toList();
        List<Level> levels = Level.of(aggregate);
        Map<String, Object> figures = leadingFigures(targets, measured.users());
        figures.put(
                "targets",
                whole.stream().map(target -> figures(target, measured, levels)).toList());
        List<Block> blocks = new ArrayList<>();
        List<Level> shown = LevelRows.of(aggregate);
        targets.forEach(target -> blocks.addAll(ResourceBlocks.tables(target, shown)));
        blocks.addAll(ResourceBlocks.charts(whole, aggregate.timeline().points()));
        return Optional.of(new SectionReport(
                "resources",
                "The target's resources",
                headline(targets),
                figures,
                targets.stream().anyMatch(target -> isMostlyUnread(target, measured)) ? Map.of() : limitable(targets),
                ResourceFindings.of(whole, aggregate, levels),
                List.of(),
                blocks));
    }

    static Metric timer(String name) {
        return new Metric(TIMER + name, Metric.Unit.MILLIS);
    }

    static Metric series(String name) {
        return new Metric(SERIES + name, Metric.Unit.COUNT);
    }

    /** Each from the first target that tells it. A silent target is never stood in for by a later one. */
    private static Map<String, Object> leadingFigures(List<Readings> targets, double users) {
        Map<String, Object> figures = new LinkedHashMap<>();
        Map<Object, Object> timers = new LinkedHashMap<>();
        Map<Object, Object> series = new LinkedHashMap<>();
        targets.stream()
                .takeWhile(target -> !isSilent(target))
                .forEach(target -> target.figures(users).forEach((key, value) -> {
                    if (value instanceof Map<?, ?> named) {
                        named.forEach((key.equals("timers") ? timers : series)::putIfAbsent);
                    } else {
                        figures.putIfAbsent(key, value);
                    }
                }));
        figures.put("timers", timers);
        figures.put("series", series);
        return figures;
    }

    private static Map<String, Object> figures(Readings whole, Slice measured, List<Level> levels) {
        Readings target = whole.in(measured.tally());
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("target", whole.target());
        figures.put(Names.SCRAPES, whole.count(Names.SCRAPES));
        figures.put(Names.FAILED_SCRAPES, whole.count(Names.FAILED_SCRAPES));
        figures.putAll(target.figures(measured.users()));
        Map<String, Double> peaks = new LinkedHashMap<>();
        target.resources()
                .forEach(resource -> peaks.put(
                        resource.key, target.gauge(resource).orElseThrow().max()));
        figures.put("max", peaks);
        figures.put(
                "levels",
                levels.stream()
                        .map(level -> {
                            Map<String, Object> row = new LinkedHashMap<>();
                            if (!level.group().isEmpty()) {
                                row.put("group", level.group());
                            }
                            row.put("users", level.users());
                            row.putAll(whole.in(level.tally()).figures(level.users()));
                            return row;
                        })
                        .toList());
        return figures;
    }

    /** A limit is judged on the highest of the targets' means. */
    private static Map<Metric, Double> limitable(List<Readings> targets) {
        Map<Metric, Double> metrics = new HashMap<>();

        for (Readings target : targets) {
            target.resources()
                    .forEach(resource -> resource.metric()
                            .ifPresent(metric -> metrics.merge(metric, target.mean(resource), Math::max)));
            target.timers().forEach((name, timer) -> {
                if (timer.count() > 0) {
                    metrics.merge(timer(name), timer.mean(), Math::max);
                }
            });
            target.series().forEach((name, gauge) -> metrics.merge(series(name), gauge.mean(), Math::max));
        }
        return metrics;
    }

    /** A target that answers only while it is idle must not pass a limit on those answers. */
    private static boolean isMostlyUnread(Readings target, Slice measured) {
        return isSilent(target) || target.count(Names.GAP_MILLIS) / 1000.0 > measured.seconds() / 2;
    }

    private static boolean isSilent(Readings target) {
        return !target.isExporter()
                && target.resources().isEmpty()
                && target.timers().isEmpty()
                && target.series().isEmpty();
    }

    private static String headline(List<Readings> targets) {
        return targets.stream()
                .map(ResourcesSection::headline)
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static String headline(Readings target) {
        List<String> parts = new ArrayList<>();
        if (target.has(Resource.CPU)) {
            parts.add("CPU " + shown(target, Resource.CPU)
                    + (target.has(Resource.PROCESSORS) ? "" : " of one processor"));
        }
        if (target.has(Resource.HEAP_USED)) {
            parts.add("heap " + shown(target, Resource.HEAP_USED)
                    + (target.has(Resource.HEAP) ? " (" + shown(target, Resource.HEAP) + ")" : ""));
        } else if (target.has(Resource.MEMORY_USED)) {
            parts.add("memory " + shown(target, Resource.MEMORY_USED));
        }
        target.timers().forEach((name, timer) -> {
            if (timer.count() > 0) {
                parts.add(name + " " + Numbers.format(timer.mean(), Metric.Unit.MILLIS));
            }
        });
        target.series().forEach((name, gauge) -> parts.add(name + " " + Numbers.format(gauge.mean())));
        return parts.isEmpty() ? "" : "Means at " + target.target() + ": " + String.join(", ", parts) + ".";
    }

    private static String shown(Readings target, Resource resource) {
        return Numbers.format(target.mean(resource), resource.unit);
    }
}
