package dev.proofload.mqtt;

import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.sections.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The MQTT section's table and chart. */
final class MqttTables {
    private MqttTables() {}

    static Block.Table flows(MqttSection.Flow run, List<MqttSection.LevelFlow> levels) {
        List<List<Object>> rows = new ArrayList<>();
        levels.forEach(level -> rows.add(row(Numbers.format(level.users()), level.flow())));
        rows.add(row("Whole run", run));
        return new Block.Table(
                "Messages, and latency from publish to arrival (ms)",
                List.of(
                        "Users",
                        "Published/s",
                        "Received/s",
                        "Lost",
                        "Duplicated",
                        "Reordered",
                        "p50",
                        "p95",
                        "p99",
                        "Max"),
                rows);
    }

    /** Messages that carry no stamp have no latency. */
    static List<Block> overTime(List<Timeline.Point> points, Set<Metric> metrics) {
        List<Double> seconds = Timeline.seconds(points);
        List<Block.Series> rates = List.of(
                series("Published", Counts.PUBLISHED, points).showing(List.of(MqttSection.PUBLISHED_RATE)),
                series("Received", Counts.RECEIVED, points).showing(List.of(MqttSection.RECEIVED_RATE)));
        List<Block> charts = new ArrayList<>(List.of(
                new Block.Chart("Published and received", Block.Chart.TIME, "messages a second", seconds, rates)));
        List<Metric> latencies = metrics.stream()
                .filter(metric -> metric.unit() == Metric.Unit.MILLIS)
                .toList();
        List<Block.Series> times = Stream.of(50, 95, 99)
                .map(percent -> latency(percent, points).showing(latencies))
                .toList();
        if (times.get(0).y().stream().anyMatch(Double::isFinite)) {
            charts.add(new Block.Chart("Latency of deliveries", Block.Chart.TIME, "ms", seconds, times));
        }
        return charts;
    }

    private static Block.Series latency(int percent, List<Timeline.Point> points) {
        return new Block.Series(
                "p" + percent,
                points.stream()
                        .map(point -> point.slice()
                                .tally()
                                .measures()
                                .distribution(Counts.LATENCY)
                                .percentile(percent))
                        .toList());
    }

    private static Block.Series series(String name, String counter, List<Timeline.Point> points) {
        return new Block.Series(
                name,
                points.stream()
                        .map(point -> point.slice().tally().measures().counter(counter) * 1000.0 / point.widthMillis())
                        .toList());
    }

    private static List<Object> row(String name, MqttSection.Flow flow) {
        Figures latency = flow.latency();
        return List.of(
                name,
                flow.publishedRate(),
                flow.receivedRate(),
                flow.lost(),
                flow.duplicated(),
                flow.reordered(),
                latency.p50(),
                latency.p95(),
                latency.p99(),
                latency.max());
    }
}
