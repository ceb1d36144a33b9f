package dev.proofload.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.proofload.results.Metric;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.intervals.Phases;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Stats;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code capacity} section: figures by level and by phase, and what {@link Capacity} reads from them. */
public final class CapacitySection implements Section {
    private static final Metric KNEE = new Metric("capacity.knee", Metric.Unit.COUNT);
    private static final Metric PEAK = new Metric("capacity.peakThroughput", Metric.Unit.PER_SECOND);

    record Row(
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String group,
            Number users,
            double seconds,
            @JsonUnwrapped Stats stats) {
        static Row of(Level level) {
            return new Row(
                    level.group(),
                    count(level.users()),
                    level.seconds(),
                    Stats.of(level.tally().total(), level.seconds()));
        }

        List<Object> cells(Object... leading) {
            Figures ok = stats.ok();
            return Stream.concat(
                            Stream.of(leading),
                            Stream.<Object>of(
                                    Math.max(1, Math.round(users.doubleValue())),
                                    seconds,
                                    ok.count(),
                                    stats.errors(),
                                    ok.throughput(),
                                    ok.mean(),
                                    ok.p50(),
                                    ok.p95(),
                                    ok.p99()))
                    .toList();
        }
    }

    @Override
    public Set<Metric> metrics() {
        return Set.of(KNEE, PEAK);
    }

    @Override
    public Set<String> claims() {
        return Set.of();
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        List<Level> levels = Level.of(aggregate);
        if (levels.isEmpty() || aggregate.measured().tally().total().ok().count() == 0) {
            return Optional.empty();
        }
        Map<String, List<Level>> byGroup =
                levels.stream().collect(Collectors.groupingBy(Level::group, LinkedHashMap::new, Collectors.toList()));
        Map<String, Capacity> capacities = new LinkedHashMap<>();
        byGroup.forEach((group, own) -> capacities.put(group, Capacity.of(own)));
        // Of groups that ran one after another, the one with the lowest peak is the system's limit.
        Map.Entry<String, Capacity> weakest = Collections.min(
                capacities.entrySet(),
                Comparator.comparingDouble(entry -> entry.getValue().peak().okThroughput()));
        Capacity capacity = weakest.getValue();
        boolean several = byGroup.size() > 1;

        Map<String, Object> figures = figures(capacity);
        figures.put("levels", levels.stream().map(Row::of).toList());
        List<Block> blocks = new ArrayList<>();
        if (several) {
            Map<String, Object> groups = new LinkedHashMap<>();
            capacities.forEach((group, own) -> {
                groups.put(group, figures(own));
                blocks.add(new Block.Text(group + ": " + own.conclusion()));
            });
            figures.put("groups", groups);
        }
        List<Level> shown = LevelRows.of(aggregate);
        capacities.forEach((group, own) -> blocks.addAll(charts(
                several ? group + ": " : "",
                shown.stream().filter(level -> level.group().equals(group)).toList(),
                own.knee())));
        Block.Table table = table(
                "Successful samples by level (ms)",
                several ? List.of("Group") : List.of(),
                shown.stream()
                        .map(level -> several
                                ? Row.of(level).cells(level.group())
                                : Row.of(level).cells())
                        .toList());
        boolean onConsole = !shown.isEmpty() && !several && !info.smoke();
        if (!onConsole) {
            blocks.add(0, table);
        }
        if (aggregate.steps().isEmpty()) {
            addPhases(Phases.of(aggregate), figures, blocks);
        }
        return Optional.of(new SectionReport(
                "capacity",
                "Capacity",
                info.smoke() || shown.isEmpty()
                        ? ""
                        : (several ? weakest.getKey() + " is the slowest group. " : "") + capacity.conclusion(),
                figures,
                Map.of(
                        KNEE,
                        capacity.knee().map(Level::users).orElse(Double.NaN),
                        PEAK,
                        capacity.peak().okThroughput()),
                List.of(),
                onConsole ? List.of(table) : List.of(),
                shown.isEmpty() ? List.of() : blocks));
    }

    private static Map<String, Object> figures(Capacity capacity) {
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("conclusion", capacity.conclusion());
        capacity.knee().ifPresent(level -> figures.put("knee", count(level.users())));
        figures.put("peakThroughput", capacity.peak().okThroughput());
        figures.put("peakUsers", count(capacity.peak().users()));
        capacity.falls().ifPresent(level -> figures.put("throughputFallsAt", count(level.users())));
        capacity.errorsBegin().ifPresent(level -> figures.put("errorsBeginAt", count(level.users())));
        figures.put("superlinear", capacity.superlinear());
        return figures;
    }

    private static void addPhases(Phases phases, Map<String, Object> figures, List<Block> blocks) {
        Map<String, Row> rows = new LinkedHashMap<>();
        List.of(
                        Map.entry("ramp", phases.ramp()),
                        Map.entry("steady", phases.steady()),
                        Map.entry("tail", phases.tail()))
                .stream()
                .filter(phase -> !phase.getValue().isEmpty())
                .forEach(phase -> rows.put(phase.getKey(), Row.of(Level.merge(phase.getValue()))));
        figures.put("phases", rows);
        blocks.add(table(
                "Successful samples by phase (ms)",
                List.of("Phase"),
                rows.entrySet().stream()
                        .map(row -> row.getValue().cells(row.getKey()))
                        .toList()));
    }

    private static Block.Table table(String title, List<String> leading, List<List<Object>> rows) {
        Stream<String> columns =
                Stream.of("Users", "Seconds", "Successes", "Errors", "Per s", "Mean", "p50", "p95", "p99");
        return new Block.Table(title, Stream.concat(leading.stream(), columns).toList(), rows);
    }

    private static List<Block> charts(String lead, List<Level> levels, Optional<Level> knee) {
        if (levels.size() < 2) {
            return List.of();
        }
        List<Block.Mark> marks =
                knee.map(level -> Math.rint(level.users())).map(at -> new Block.Mark("knee", at, at)).stream()
                        .toList();
        List<Double> users = levels.stream().map(Level::users).toList();
        // A limit is about all groups together.
        Function<String, List<Metric>> limited =
                name -> lead.isEmpty() ? List.of(new Metric(name, Metric.Unit.MILLIS)) : List.of();
        BiFunction<String, Function<Level, Double>, Block.Series> series = (name, value) ->
                new Block.Series(name, levels.stream().map(value).toList());
        return List.of(
                new Block.Chart(
                        lead + "Throughput against load",
                        "users",
                        "per second",
                        users,
                        List.of(
                                series.apply("successes", Level::okThroughput),
                                series.apply(
                                        "errors", level -> level.tally().total().errors() / level.seconds())),
                        marks),
                new Block.Chart(
                        lead + "Response time against load",
                        "users",
                        "ms",
                        users,
                        List.of(
                                series.apply(
                                                "mean",
                                                level -> level.tally()
                                                        .total()
                                                        .ok()
                                                        .mean())
                                        .showing(limited.apply("mean")),
                                series.apply(
                                                "p95",
                                                level -> level.tally()
                                                        .total()
                                                        .ok()
                                                        .percentile(95))
                                        .showing(limited.apply("p95"))),
                        marks));
    }

    /** A step's users are whole, and are written so. */
    private static Number count(double users) {
        if (users == Math.rint(users)) {
            return (long) users;
        }
        return users;
    }
}
