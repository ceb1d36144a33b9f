package dev.proofload.report;

import dev.proofload.report.Page.Chapter;
import dev.proofload.results.Block;
import dev.proofload.results.Block.Chart;
import dev.proofload.results.Block.Table;
import dev.proofload.results.Figures;
import dev.proofload.results.Level;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.verdict.Capacity;
import dev.proofload.verdict.Change;
import dev.proofload.verdict.Comparison;
import dev.proofload.verdict.GatedFigure;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.Side;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs side by side: their figures, each label's change, overlaid charts, and what was set differently. */
final class ComparisonPage {
    private final Comparison comparison;
    private final List<Side> sides;

    ComparisonPage(Comparison comparison) {
        this.comparison = comparison;
        this.sides = comparison.sides();
    }

    Page page(List<Block> runs) {
        boolean gate = comparison.tolerance().isPresent();
        String lead = "Each run is held against " + sides.get(0).name() + "."
                + (gate
                        ? " Typical times, p95, p99 and throughput may be "
                                + Numbers.format(comparison.tolerance().orElse(0)) + "% worse."
                        : "");
        Block method =
                new Block.Text("A change is that of the geometric mean of a label's successes. Its interval comes from"
                        + " ten batch means of each run, or from the repeats where there are any, at 95% over all labels together."
                        + " It counts when the whole interval is beyond 3%.");
        Block gateMethod = new Block.Text("The gate takes a typical time or a throughput as within the tolerance when"
                + " its bound at 95% is. It judges a percentile by the share of successes over a threshold that allows"
                + " for the tolerance and 1 ms. That is worse when the share clearly rose, and within when it shows no rise"
                + " and cannot have risen by more than 1 in 100 for p99, or 5 for p95.");
        return new Page(
                gate ? comparison.verdict().toString() : "note",
                gate ? comparison.verdict().toString().toUpperCase(Locale.ROOT) : "COMPARED",
                sides.stream().map(Side::name).collect(Collectors.joining(" / ")),
                List.of(lead),
                comparison.findings(),
                List.of(
                        new Chapter("Runs", runs),
                        new Chapter("Results", List.of(gate(figure -> true), sideBySide(), byLabel())),
                        new Chapter("Charts", charts()),
                        new Chapter(
                                "Method",
                                gate ? List.of(parameters(), method, gateMethod) : List.of(parameters(), method))));
    }

    /** The total, each transaction's mean, and every metric that a feature gave. */
    Table sideBySide() {
        List<List<Object>> rows = new ArrayList<>();
        rows.add(row("Verdict", side -> side.summary().verdict().toString()));
        rows.add(row("Samples", side -> side.summary().total().count()));
        rows.add(row("Errors", side -> side.summary().total().errors()));
        rows.add(row("Successes per second", side -> side.summary().total().ok().count() / side.seconds()));
        rows.add(row("Mean (ms)", side -> side.summary().total().ok().mean()));
        for (int percent : List.of(50, 90, 95, 99)) {
            rows.add(row(
                    "p" + percent + " (ms)", side -> side.summary().total().ok().percentile(percent)));
        }
        rows.add(row("Max (ms)", side -> side.summary().total().ok().max()));
        rows.add(row("Response time against users", ComparisonPage::growth));
        sides.stream()
                .flatMap(side -> side.summary().labels().stream())
                .filter(label -> label.role() == Role.TRANSACTION)
                .map(LabelRow::name)
                .distinct()
                .forEach(name -> rows.add(row(
                        name + ": mean (ms)",
                        side -> side.label(name)
                                .map(label -> label.outcomes().ok().mean())
                                .orElse(Double.NaN))));
        sides.stream()
                .flatMap(side -> metrics(side).keySet().stream())
                .distinct()
                .sorted(Comparator.comparing(Metric::name).thenComparing(Metric::unit))
                .forEach(metric -> rows.add(row(
                        metric.name(),
                        side -> Numbers.format(metrics(side).getOrDefault(metric, Double.NaN), metric.unit()))));
        return new Table("Side by side (times of successes)", columns("Figure"), rows);
    }

    Table gate(Predicate<GatedFigure> shown) {
        List<List<Object>> rows = new ArrayList<>();
        for (int at = 1; at < sides.size(); at++) {
            String run = sides.get(at).name();
            comparison.figures().get(at).stream()
                    .filter(shown)
                    .sorted(Comparator.comparing(GatedFigure::outcome))
                    .forEach(one -> rows.add(List.of(
                            one.label().isEmpty() ? "Total" : one.label(),
                            run,
                            one.figure() + (one.unit() == Metric.Unit.MILLIS ? " (ms)" : " (per s)"),
                            one.before(),
                            one.after(),
                            Double.isFinite(one.percent()) ? String.format(Locale.ROOT, "%+,.1f%%", one.percent()) : "",
                            one.outcome().toString(),
                            one.evidence())));
        }
        return new Table(
                "Against the tolerance",
                List.of("Label", "Run", "Figure", "Before", "After", "Change", "Outcome", "Evidence"),
                rows);
    }

    Table byLabel() {
        List<List<Object>> rows = new ArrayList<>();
        for (String label : comparison.labels()) {
            for (int at = 0; at < sides.size(); at++) {
                Side side = sides.get(at);
                Optional<Change> change =
                        Optional.ofNullable(comparison.changes().get(at).get(label));
                side.label(label)
                        .map(LabelRow::outcomes)
                        .ifPresent(outcomes -> rows.add(List.of(
                                label,
                                side.name(),
                                outcomes.count(),
                                outcomes.errors(),
                                outcomes.ok().count() / side.seconds(),
                                outcomes.ok().mean(),
                                outcomes.ok().percentile(50),
                                outcomes.ok().percentile(95),
                                change.filter(Change::isKnown)
                                        .map(ComparisonPage::describe)
                                        .orElse(""),
                                change.map(Change::reading).orElse(""))));
            }
        }
        return new Table(
                "By label (ms)",
                List.of("Label", "Run", "Count", "Errors", "Per s", "Mean", "p50", "p95", "Change", "Reading"),
                rows);
    }

    private Table parameters() {
        return new Table(
                "Parameters that differed",
                columns("Parameter"),
                comparison.differing().stream()
                        .map(name -> row(
                                name, side -> side.summary().info().parameters().getOrDefault(name, "")))
                        .toList());
    }

    /** Repeats have no one course over time. */
    private List<Block> charts() {
        List<Block> charts = new ArrayList<>();
        if (sides.stream()
                .allMatch(side ->
                        side.runs().size() == 1 && !side.summary().total().isSummarised())) {
            charts.addAll(overlay(
                    "Throughput", "seconds of load", "per second", side -> overTime(side, Figures::throughput)));
            charts.addAll(overlay("p95 of successes", "seconds of load", "ms", side -> overTime(side, Figures::p95)));
            charts.addAll(overlay(
                    "Throughput against load", "users", "per second", side -> byLevel(side, Level::okThroughput)));
            charts.addAll(overlay(
                    "Mean against load",
                    "users",
                    "ms",
                    side -> byLevel(side, level -> level.tally().total().ok().mean())));
        }
        return charts;
    }

    private List<Block> overlay(String title, String xAxis, String yAxis, Function<Side, Map<Double, Double>> line) {
        List<Map<Double, Double>> lines = sides.stream().map(line).toList();
        List<Double> x = lines.stream()
                .flatMap(one -> one.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        List<Block.Series> series = IntStream.range(0, sides.size())
                .mapToObj(at -> new Block.Series(
                        sides.get(at).name(),
                        x.stream()
                                .map(place -> lines.get(at).getOrDefault(place, Double.NaN))
                                .toList()))
                .toList();
        return lines.stream().anyMatch(one -> one.size() > 1)
                ? List.of(new Chart(title, xAxis, yAxis, x, series))
                : List.of();
    }

    private static Map<Double, Double> overTime(Side side, Function<Figures, Double> figure) {
        RunCharts run = new RunCharts(side.summary().aggregate());
        List<Double> times = run.times();
        List<Double> y = run.ofSuccesses(figure);
        Map<Double, Double> line = new HashMap<>();
        IntStream.range(0, times.size()).forEach(at -> line.put(Math.rint(times.get(at) - times.get(0)), y.get(at)));
        return line;
    }

    private static Map<Double, Double> byLevel(Side side, Function<Level, Double> value) {
        return Level.of(side.summary().aggregate()).stream()
                .collect(Collectors.toMap(Level::users, value, (one, other) -> one));
    }

    private static String growth(Side side) {
        List<Level> levels = Level.of(side.summary().aggregate());
        if (levels.size() < 2 || levels.stream().map(Level::group).distinct().count() > 1) {
            return Numbers.NOT_MEASURED;
        }
        return Capacity.of(levels).superlinear() ? "faster than linear" : "linear or less";
    }

    private static Map<Metric, Double> metrics(Side side) {
        Map<Metric, Double> metrics = new HashMap<>();
        side.summary().sections().forEach(section -> metrics.putAll(section.metrics()));
        metrics.values().removeIf(value -> !Double.isFinite(value));
        return metrics;
    }

    private static String describe(Change change) {
        return String.format(Locale.ROOT, "%+.1f%% (%+.0f to %+.0f)", change.percent(), change.low(), change.high());
    }

    private List<String> columns(String first) {
        return Stream.concat(Stream.of(first), sides.stream().map(Side::name)).toList();
    }

    private List<Object> row(String name, Function<Side, Object> value) {
        return Stream.concat(Stream.of(name), sides.stream().map(value)).toList();
    }
}
