package dev.proofload.report;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Block;
import dev.proofload.results.Block.Chart;
import dev.proofload.results.Block.Series;
import dev.proofload.results.Distribution;
import dev.proofload.results.Figures;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Span;
import dev.proofload.results.Stats;
import dev.proofload.results.Timeline.Point;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The charts that every run has: its course over time, and the spread of its response times. */
final class RunCharts {
    /** The run's first and last scraps of a bucket would give rates that mean nothing. */
    private static final double LEAST_SHARE_OF_BUCKET = 0.3;

    private static final int BINS_PER_DECADE = 12;

    private final List<Point> points;
    private final List<Stats> totals;
    private final long origin;

    RunCharts(Aggregate aggregate) {
        List<Point> all = aggregate.timeline().points();
        origin = all.isEmpty() ? 0 : all.get(0).atMillis();
        points = all.stream()
                .filter(point -> point.slice().seconds() * 1000 >= point.widthMillis() * LEAST_SHARE_OF_BUCKET)
                .toList();
        totals = points.stream()
                .map(point ->
                        Stats.of(point.slice().tally().total(), point.slice().seconds()))
                .toList();
    }

    static List<Block> of(Summary summary) {
        Outcomes total = summary.total();
        if (total.count() == 0 || total.isSummarised()) {
            return List.of();
        }
        RunCharts run = new RunCharts(summary.aggregate());
        List<Block> charts = new ArrayList<>();
        if (run.points.size() > 1) {
            if (summary.aggregate().measured().users() > 0) {
                charts.add(run.chart(
                        "Users",
                        "users",
                        new Series(
                                "users",
                                run.points.stream()
                                        .map(point -> point.slice().users())
                                        .toList())));
            }
            charts.add(run.chart(
                    "Throughput", "per second", new Series("successes", run.ofSuccesses(Figures::throughput))));
            charts.add(run.chart(
                    "Response time of successes",
                    "ms",
                    new Series("p50", run.ofSuccesses(Figures::p50)),
                    new Series("p95", run.ofSuccesses(Figures::p95)),
                    new Series("p99", run.ofSuccesses(Figures::p99))));
            charts.add(run.chart("Errors", "per second", new Series("errors", run.errorRates())));
        }
        charts.add(distribution(total));
        return charts;
    }

    /** Where each point's load began, in seconds from the run's first point. */
    List<Double> times() {
        return points.stream()
                .map(point -> (Math.max(point.atMillis(), point.slice().active().from()) - origin) / 1000.0)
                .toList();
    }

    List<Double> ofSuccesses(Function<Figures, Double> figure) {
        return totals.stream().map(Stats::ok).map(figure).toList();
    }

    private List<Double> errorRates() {
        return totals.stream()
                .map(total -> total.all().throughput() - total.ok().throughput())
                .toList();
    }

    private Chart chart(String title, String unit, Series... series) {
        Span warmUp = points.stream()
                .filter(Point::warmUp)
                .map(point -> point.slice().active())
                .reduce(Span.NONE, Span::covering);
        List<Block.Mark> marks = warmUp.isEmpty()
                ? List.of()
                : List.of(
                        new Block.Mark("warm-up", (warmUp.from() - origin) / 1000.0, (warmUp.to() - origin) / 1000.0));
        return new Chart(title, Chart.TIME, unit, times(), List.of(series), marks);
    }

    private static Chart distribution(Outcomes total) {
        Distribution all = total.all();
        double least = all.wholeMillis() ? 0.5 : 0.001;
        ToDoubleFunction<Double> bin = millis -> Math.rint(Math.log10(Math.max(least, millis)) * BINS_PER_DECADE);
        int first = (int) bin.applyAsDouble(all.min()) - 1;
        int bins = (int) bin.applyAsDouble(all.max()) + 3 - first;
        BiFunction<String, Distribution, Series> shares = (name, times) -> {
            double[] percent = new double[bins];
            times.forEachBucket((millis, count) ->
                    percent[Math.max(0, (int) bin.applyAsDouble(millis) - first)] += 100.0 * count / all.count());
            return new Series(name, Arrays.stream(percent).boxed().toList());
        };
        List<Series> series = new ArrayList<>(List.of(shares.apply("successes", total.ok())));
        if (total.errors() > 0) {
            series.add(shares.apply("errors", total.failed()));
        }
        List<Double> x = IntStream.range(first, first + bins)
                .mapToObj(at -> Math.pow(10, (double) at / BINS_PER_DECADE))
                .toList();
        return new Chart("Distribution of response times", "ms", "% of samples", x, series);
    }
}
