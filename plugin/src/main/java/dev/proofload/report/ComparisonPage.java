package dev.proofload.report;

import dev.proofload.report.ReportPage.Chapter;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.results.sections.Block.Table;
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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs side by side: their figures, each label's change, overlaid charts, and what was set differently. */
final class ComparisonPage {
    private static final int MOST_SIDE_BY_SIDE = 6;
    private static final int MOST_FINDINGS = 10;

    private final Comparison comparison;
    private final Optional<Trend> trend;
    private final List<Side> sides;

    /** Those that get a column and a line of their own. */
    private final List<Side> shown;

    ComparisonPage(Comparison comparison, Optional<Trend> trend) {
        this.comparison = comparison;
        this.trend = trend;
        this.sides = comparison.sides();
        this.shown = trend.filter(any -> sides.size() > MOST_SIDE_BY_SIDE)
                .map(many -> List.of(sides.get(0), sides.indexOf(many.newest()) == 0 ? sides.get(1) : many.newest()))
                .orElse(sides);
    }

    ReportPage page(List<Block> runs) {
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
        List<Finding> findings = findings();
        List<String> sentences = new ArrayList<>(List.of(lead));
        trend.ifPresent(many -> sentences.add(many.headline()));
        if (findings.size() < comparison.findings().size()) {
            sentences.add("Here are " + findings.size() + " of the "
                    + comparison.findings().size() + " findings; comparison.json has all.");
        }
        return new ReportPage(
                gate ? comparison.verdict().toString() : "note",
                gate ? comparison.verdict().toString().toUpperCase(Locale.ROOT) : "COMPARED",
                shown.size() < sides.size()
                        ? Numbers.counted(sides.size(), "run")
                        : sides.stream().map(Side::name).collect(Collectors.joining(" / ")),
                sentences,
                findings,
                List.of(
                        new Chapter("Runs", runs),
                        new Chapter("Trend", trend.map(Trend::total).orElse(List.of())),
                        new Chapter("Trend by label", trend.map(Trend::byLabel).orElse(List.of())),
                        new Chapter("Results", List.of(gate(figure -> true), sideBySide(), byLabel(sides))),
                        new Chapter("Charts", charts()),
                        new Chapter(
                                "Method",
                                gate ? List.of(parameters(), method, gateMethod) : List.of(parameters(), method))));
    }

    /** A slowdown is found again in every later run, so of many runs the newest one's come first. */
    private List<Finding> findings() {
        if (shown.size() == sides.size()) {
            return comparison.findings();
        }
        return comparison.findings().stream()
                .sorted(Comparator.comparing(Finding::effect)
                        .thenComparing(
                                found -> !found.message().contains(shown.get(1).name())))
                .limit(MOST_FINDINGS)
                .toList();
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
        if (shown.stream().anyMatch(side -> !growth(side).equals(Numbers.NOT_MEASURED))) {
            rows.add(row("Response time against users", ComparisonPage::growth));
        }
        shown.stream()
                .flatMap(side -> side.summary().labels().stream())
                .filter(label -> label.role() == Role.TRANSACTION)
                .map(LabelRow::name)
                .distinct()
                .forEach(name -> rows.add(row(
                        name + ": mean (ms)",
                        side -> side.label(name)
                                .map(label -> label.outcomes().ok().mean())
                                .orElse(Double.NaN))));
        shown.stream()
                .flatMap(side -> metrics(side).keySet().stream())
                .distinct()
                .sorted(Comparator.comparing(Metric::name).thenComparing(Metric::unit))
                .forEach(metric -> rows.add(row(
                        metric.name(),
                        side -> Numbers.format(metrics(side).getOrDefault(metric, Double.NaN), metric.unit()))));
        return new Table("Side by side (times of successes)" + only(shown), columns("Figure"), rows);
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
        return byLabel(shown);
    }

    private String only(List<Side> some) {
        return some.size() < sides.size() ? ", for " + some.size() + " of the " + sides.size() + " runs" : "";
    }

    private Table byLabel(List<Side> wanted) {
        List<List<Object>> rows = new ArrayList<>();
        for (String label : comparison.labels()) {
            for (Side side : wanted) {
                int at = sides.indexOf(side);
                Optional<Change> change =
                        Optional.ofNullable(comparison.changes().get(at).get(label));
                side.label(label)
                        .map(LabelRow::outcomes)
                        .ifPresent(outcomes -> rows.add(List.of(
                                label,
                                side.name(),
                                outcomes.count(),
                                outcomes.errors(),
                                outcomes.ok().count() / side.comparedSeconds(),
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
                "By label (ms)" + only(wanted),
                List.of("Label", "Run", "Count", "Errors", "Per s", "Mean", "p50", "p95", "Change", "Reading"),
                rows);
    }

    private Table parameters() {
        BiFunction<Side, String, String> value =
                (side, name) -> side.summary().info().parameters().getOrDefault(name, "");
        List<List<Object>> rows = new ArrayList<>();
        if (shown.size() == sides.size()) {
            comparison.differing().forEach(name -> rows.add(row(name, side -> value.apply(side, name))));
            return new Table("Parameters that differed", columns("Parameter"), rows);
        }
        for (String name : comparison.differing()) {
            sides.stream()
                    .filter(side -> side.equals(sides.get(0))
                            || !value.apply(side, name).equals(value.apply(sides.get(0), name)))
                    .forEach(side -> rows.add(List.of(name, side.name(), value.apply(side, name))));
        }
        return new Table("Parameters that differed from the first run", List.of("Parameter", "Run", "Value"), rows);
    }

    /** Repeats have no one timeline. */
    private List<Block> charts() {
        List<Block> charts = new ArrayList<>();
        if (shown.stream()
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
        List<Map<Double, Double>> lines = shown.stream().map(line).toList();
        List<Double> x = lines.stream()
                .flatMap(one -> one.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        List<Block.Series> series = IntStream.range(0, shown.size())
                .mapToObj(at -> new Block.Series(
                        shown.get(at).name(),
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
        return LevelRows.of(side.summary().aggregate()).stream()
                .collect(Collectors.toMap(Level::users, value, (one, other) -> one));
    }

    private static String growth(Side side) {
        List<Level> levels = LevelRows.of(side.summary().aggregate());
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
        return Stream.concat(Stream.of(first), shown.stream().map(Side::name)).toList();
    }

    private List<Object> row(String name, Function<Side, Object> value) {
        return Stream.concat(Stream.of(name), shown.stream().map(value)).toList();
    }
}
