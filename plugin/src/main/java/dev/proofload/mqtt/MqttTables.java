package dev.proofload.mqtt;

import dev.proofload.results.Block;
import dev.proofload.results.Figures;
import dev.proofload.results.Numbers;
import dev.proofload.results.Timeline;
import java.util.ArrayList;
import java.util.List;

/** The MQTT section's table and chart. */
final class MqttTables {
    private MqttTables() {}

    static Block.Table flows(MqttSection.Flow run, List<MqttSection.LevelFlow> levels) {
        List<List<Object>> rows = new ArrayList<>();
        if (levels.size() > 1) {
            levels.forEach(level -> rows.add(row(Numbers.format(level.users()), level.flow())));
        }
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

    static Block.Chart overTime(List<Timeline.Point> points) {
        long start = points.stream().mapToLong(Timeline.Point::atMillis).min().orElse(0);
        return new Block.Chart(
                "Published and received",
                "seconds",
                "messages a second",
                points.stream()
                        .map(point -> (point.atMillis() - start) / 1000.0)
                        .toList(),
                List.of(series("Published", Counts.PUBLISHED, points), series("Received", Counts.RECEIVED, points)));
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
