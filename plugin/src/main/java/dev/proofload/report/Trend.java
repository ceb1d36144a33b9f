package dev.proofload.report;

import dev.proofload.results.Numbers;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.Side;
import dev.proofload.verdict.Verdict;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Many runs in the order of their dates: their verdicts, and how the total and each label moved from run to run. */
public final class Trend {
    public static final int FEWEST_RUNS = 3;

    private static final int MOST_LABELS = 60;
    private static final Outcomes ABSENT = new Outcomes();

    private final List<Side> runs;
    private final Map<String, String> reports;
    private final List<String> places;

    /** {@code reports} leads from a run's name to its own report, relative to this one, where it has one. */
    public Trend(List<Side> sides, Map<String, String> reports) {
        this.reports = reports;
        boolean dated = sides.stream().allMatch(side -> started(side) > 0);
        runs = dated
                ? sides.stream()
                        .sorted(Comparator.comparingLong(Trend::started))
                        .toList()
                : sides;
        places = Stream.of("MMM d", "yyyy MMM d", "MMM d HH:mm", "MMM d HH:mm:ss")
                .map(pattern -> runs.stream().map(run -> date(run, pattern)).toList())
                .filter(names -> dated && names.stream().distinct().count() == names.size())
                .findFirst()
                .orElse(runs.stream().map(Side::name).toList());
    }

    Side newest() {
        return runs.get(runs.size() - 1);
    }

    String headline() {
        long passed = runs.stream()
                .filter(run -> run.summary().verdict() == Verdict.PASS)
                .count();
        return passed + " of " + Numbers.counted(runs.size(), "run") + " passed by their own limits. The last, "
                + newest().name() + ", "
                + switch (newest().summary().verdict()) {
                    case PASS -> "passed.";
                    case FAIL -> "failed.";
                    case INCONCLUSIVE -> "was inconclusive.";
                };
    }

    Block.Table table() {
        List<List<Object>> rows = new ArrayList<>();
        for (Side run : runs) {
            Outcomes total = run.summary().total();
            String report = reports.get(run.name());
            rows.add(List.of(
                    date(run, "yyyy-MM-dd HH:mm"),
                    report == null ? run.name() : new Block.Link(run.name(), report),
                    run.summary().verdict().toString(),
                    total.count(),
                    total.errors(),
                    total.ok().count() / run.seconds(),
                    total.ok().percentile(50),
                    total.ok().percentile(95),
                    total.ok().percentile(99)));
        }
        return new Block.Table(
                "Runs by date (successes, ms)",
                List.of("Started (UTC)", "Run", "Verdict", "Samples", "Errors", "Per s", "p50", "p95", "p99"),
                rows);
    }

    List<Block> total() {
        List<Block> blocks = new ArrayList<>(
                charts("Total", runs.stream().map(run -> run.summary().total()).toList()));
        blocks.add(table());
        return blocks;
    }

    /** The newest run's labels come first, so that those which are gone are the ones left out. */
    List<Block> byLabel() {
        Map<String, Outcomes[]> labels = new LinkedHashMap<>();
        for (int at = runs.size() - 1; at >= 0; at--) {
            for (LabelRow row : runs.get(at).summary().labels()) {
                labels.computeIfAbsent(
                                        row.name(),
                                        absent -> Stream.generate(() -> ABSENT)
                                                .limit(runs.size())
                                                .toArray(Outcomes[]::new))[at] =
                        row.outcomes();
            }
        }
        List<Block> blocks = new ArrayList<>();
        if (labels.size() > MOST_LABELS) {
            blocks.add(new Block.Text("The first " + MOST_LABELS + " of " + labels.size()
                    + " labels are drawn. The table by label has them all."));
        }
        if (labels.size() > 1) {
            labels.entrySet().stream()
                    .limit(MOST_LABELS)
                    .forEach(label -> blocks.addAll(charts(label.getKey(), List.of(label.getValue()))));
        }
        return blocks;
    }

    private List<Block> charts(String label, List<Outcomes> byRun) {
        List<Block> charts = new ArrayList<>();
        charts.add(chart(
                label + ": times of successes",
                "ms",
                IntStream.of(50, 95, 99)
                        .mapToObj(percent -> line(
                                "p" + percent, byRun, (own, run) -> own.ok().percentile(percent)))
                        .toList()));
        charts.add(chart(
                label + ": throughput",
                "per second",
                List.of(line("successes", byRun, (own, run) -> own.ok().count() / run.seconds()))));
        if (byRun.stream().anyMatch(own -> own.errors() > 0)) {
            charts.add(chart(
                    label + ": errors",
                    "% of samples",
                    List.of(line("errors", byRun, (own, run) -> 100.0 * own.errors() / own.count()))));
        }
        return charts;
    }

    /** A run without the label leaves a gap. */
    private Block.Series line(String name, List<Outcomes> byRun, ToDoubleBiFunction<Outcomes, Side> figure) {
        return new Block.Series(
                name,
                IntStream.range(0, runs.size())
                        .mapToObj(at -> byRun.get(at).count() == 0
                                ? Double.NaN
                                : figure.applyAsDouble(byRun.get(at), runs.get(at)))
                        .toList());
    }

    private Chart chart(String title, String unit, List<Block.Series> lines) {
        Chart plain = Chart.named(title, unit, places, lines);
        return new Chart(title, plain.xAxis(), unit, plain.x(), lines, verdicts(), places, List.of());
    }

    /** A band over each stretch of runs that did not pass. */
    private List<Block.Mark> verdicts() {
        List<Block.Mark> marks = new ArrayList<>();
        int from = 0;
        for (int at = 1; at <= runs.size(); at++) {
            Verdict verdict = runs.get(from).summary().verdict();
            if (at == runs.size() || runs.get(at).summary().verdict() != verdict) {
                if (verdict != Verdict.PASS) {
                    marks.add(new Block.Mark(verdict.toString(), from - 0.5, at - 0.5));
                }
                from = at;
            }
        }
        return marks;
    }

    private static long started(Side run) {
        return run.summary().info().startedAtMillis();
    }

    private static String date(Side run, String pattern) {
        return started(run) == 0
                ? ""
                : DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
                        .format(Instant.ofEpochMilli(started(run)).atOffset(ZoneOffset.UTC));
    }
}
