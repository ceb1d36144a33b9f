package dev.proofload.http;

import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** How many connections the users made, and how long the stages of their requests took. */
public final class HttpSection implements Section {
    private static final Metric CONNECTIONS = new Metric(HttpMeters.CONNECTIONS, Unit.COUNT);
    /** The figures of a time that a limit may name. */
    public static final Map<String, ToDoubleFunction<Figures>> FIGURES = Map.of(
            "mean", Figures::mean,
            "p50", Figures::p50,
            "p90", Figures::p90,
            "p95", Figures::p95,
            "p99", Figures::p99,
            "max", Figures::max);

    private enum Stage {
        CONNECT(HttpMeters.CONNECT, "Connecting"),
        TLS(HttpMeters.TLS, "TLS handshake"),
        FIRST_BYTE(HttpMeters.FIRST_BYTE, "Until the first byte");

        final String measure;
        final String title;

        Stage(String measure, String title) {
            this.measure = measure;
            this.title = title;
        }

        Metric metric(String figure) {
            return new Metric(measure + "." + figure, Unit.MILLIS);
        }
    }

    @Override
    public Set<String> claims() {
        return Set.of("http");
    }

    @Override
    public Set<Metric> metrics() {
        Set<Metric> all = new HashSet<>(Set.of(CONNECTIONS));
        Stream.of(Stage.values()).forEach(stage -> FIGURES.keySet().forEach(figure -> all.add(stage.metric(figure))));
        return all;
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        long connections = whole.counter(HttpMeters.CONNECTIONS);
        if (connections == 0) {
            return Optional.empty();
        }
        Map<String, Object> figures = new LinkedHashMap<>(Map.of("connections", connections));
        Map<Metric, Double> metrics = new HashMap<>(Map.of(CONNECTIONS, (double) connections));
        List<List<Object>> rows = new ArrayList<>();
        for (Stage stage : Stage.values()) {
            Figures times = timesOf(stage.measure, aggregate);
            if (times.count() > 0) {
                figures.put(StringUtils.substringAfter(stage.measure, "."), times);
                FIGURES.forEach((name, figure) -> metrics.put(stage.metric(name), figure.applyAsDouble(times)));
                rows.add(row(stage.title, times));
            }
        }
        return Optional.of(new SectionReport(
                "http",
                "HTTP connections",
                "",
                figures,
                metrics,
                List.of(),
                List.of(),
                List.of(
                        new Block.Text("The users made " + Numbers.counted(connections, "connection") + "."),
                        new Block.Table(
                                "Stages of a request (ms)",
                                List.of("Stage", "Count", "Mean", "p50", "p95", "p99", "Max"),
                                rows))));
    }

    /** Of the measured part if it has any. Users who keep their connections make them all during the warm-up. */
    public static Figures timesOf(String measure, Aggregate aggregate) {
        Slice part =
                aggregate.measured().tally().measures().distribution(measure).count() == 0
                        ? aggregate.whole()
                        : aggregate.measured();
        return Figures.of(part.tally().measures().distribution(measure), part.seconds());
    }

    public static List<Object> row(String title, Figures times) {
        return List.of(title, times.count(), times.mean(), times.p50(), times.p95(), times.p99(), times.max());
    }
}
