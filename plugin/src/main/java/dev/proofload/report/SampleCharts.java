package dev.proofload.report;

import dev.proofload.results.Metric.Unit;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.results.sections.Block.Series;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts that the total and each step have alike. */
final class SampleCharts {
    private static final int BINS_PER_DECADE = 12;
    private static final int MOST_BINS_PER_DECADE = 48;
    private static final List<Double> PERCENTS = List.of(10.0, 25.0, 50.0, 75.0, 90.0, 95.0, 99.0, 99.9, 99.99);

    /** One bucket of time. Its percentiles are those of the successes. */
    record Moment(double seconds, long successes, long errors, double p50, double p95, double p99) {}

    private SampleCharts() {}

    static List<Chart> overTime(List<Double> times, List<Moment> moments, LimitLines limits) {
        if (times.size() < 2) {
            return List.of();
        }
        BiFunction<String, ToDoubleFunction<Moment>, Series> line = (name, figure) ->
                new Series(name, moments.stream().map(figure::applyAsDouble).toList());
        List<Chart> charts = new ArrayList<>();
        if (moments.stream().anyMatch(moment -> Double.isFinite(moment.p50()))) {
            List<Series> percentiles = List.of(
                    line.apply("p50", Moment::p50), line.apply("p95", Moment::p95), line.apply("p99", Moment::p99));
            charts.add(new Chart("Response time of successes", Chart.TIME, "ms", times, percentiles)
                    .within(limits.in(Unit.MILLIS)));
        }
        boolean failures = moments.stream().anyMatch(moment -> moment.errors() > 0);
        List<Series> rates = new ArrayList<>(List.of(line.apply("successes", at -> at.successes() / at.seconds())));
        if (failures) {
            rates.add(line.apply("errors", at -> at.errors() / at.seconds()));
        }
        charts.add(new Chart("Throughput", Chart.TIME, "per second", times, rates).within(limits.in(Unit.PER_SECOND)));
        if (failures) {
            Series share = line.apply("errors", at -> 100.0 * at.errors() / (at.errors() + at.successes()));
            charts.add(new Chart("Errors", Chart.TIME, "% of samples", times, List.of(share))
                    .within(limits.in(Unit.PERCENT)));
        }
        return charts;
    }

    /** The distribution of the times, and their percentile curve. */
    static List<Chart> spread(Outcomes outcomes, LimitLines limits) {
        return outcomes.count() == 0 || outcomes.isSummarised()
                ? List.of()
                : List.of(distribution(outcomes), percentiles(outcomes).within(limits.in(Unit.MILLIS)));
    }

    private static Chart distribution(Outcomes outcomes) {
        Distribution all = outcomes.all();
        double least = all.wholeMillis() ? 0.5 : 0.001;
        // Times that lie close together need finer bins, unless the clock is too coarse to fill them.
        boolean narrow = all.max() < all.min() * 5 && (!all.wholeMillis() || all.min() >= 25);
        int perDecade = narrow ? MOST_BINS_PER_DECADE : BINS_PER_DECADE;
        ToDoubleFunction<Double> bin = millis -> Math.rint(Math.log10(Math.max(least, millis)) * perDecade);
        int first = (int) bin.applyAsDouble(all.min()) - 1;
        int bins = (int) bin.applyAsDouble(all.max()) + 2 - first;
        List<Series> series = lines(outcomes, times -> {
            double[] percent = new double[bins];
            times.forEachBucket((millis, count) ->
                    percent[Math.max(0, (int) bin.applyAsDouble(millis) - first)] += 100.0 * count / all.count());
            return Arrays.stream(percent).boxed().toList();
        });
        List<Double> x = IntStream.range(first, first + bins)
                .mapToObj(at -> Math.pow(10, (double) at / perDecade))
                .toList();
        return new Chart("Distribution of response times", "ms", "% of samples", x, series);
    }

    /** A percentile that no sample lies beyond would only repeat the maximum. */
    private static Chart percentiles(Outcomes outcomes) {
        List<Double> percents = PERCENTS.stream()
                .filter(percent -> percent <= 50 || outcomes.count() * (100 - percent) >= 99.9)
                .toList();
        List<String> names = around(
                "min",
                percents.stream()
                        .map(percent -> "p"
                                + BigDecimal.valueOf(percent)
                                        .stripTrailingZeros()
                                        .toPlainString()),
                "max");
        return Chart.named(
                "Percentile curve",
                "ms",
                names,
                lines(outcomes, times -> around(times.min(), percents.stream().map(times::percentile), times.max())));
    }

    private static List<Series> lines(Outcomes outcomes, Function<Distribution, List<Double>> values) {
        List<Series> lines = new ArrayList<>();
        if (outcomes.ok().count() > 0) {
            lines.add(new Series("successes", values.apply(outcomes.ok())));
        }
        if (outcomes.errors() > 0) {
            lines.add(new Series("errors", values.apply(outcomes.failed())));
        }
        return lines;
    }

    private static <T> List<T> around(T first, Stream<T> middle, T last) {
        return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last))
                .toList();
    }
}
