package dev.proofload.atomicity;

import dev.proofload.atomicity.check.Census;
import dev.proofload.atomicity.check.Standing;
import dev.proofload.results.Block;
import dev.proofload.results.Example;
import dev.proofload.results.Figures;
import dev.proofload.results.Gauge;
import dev.proofload.results.MeasureName;
import dev.proofload.results.Measures;
import dev.proofload.results.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of the atomicity section that are per level, per participant and per kind of anomaly. */
record AtomicityTables(Measures whole) {
    private static final List<String> LEVEL_COUNTS = Stream.concat(
                    Stream.of(Census.WRITES, "acknowledged", "refused", "unknown"), AtomicitySection.VERDICTS.stream())
            .toList();

    record Reads(String name, long trial, long besideLoad, long inSweep, long failed) {}

    static String atLevel(String count, long users) {
        return MeasureName.tagged(AtomicitySection.LEVEL + count, "users", Long.toString(users));
    }

    List<Reads> participants() {
        return whole.names(AtomicitySection.READS_OF + "sweep").stream()
                .map(counter -> MeasureName.parse(counter).tag("participant"))
                .map(name -> new Reads(
                        name, reads("trial", name), reads("load", name), reads("sweep", name), reads("failed", name)))
                .toList();
    }

    List<Map<String, Long>> levels() {
        return whole.names(AtomicitySection.LEVEL).stream()
                .map(name -> Long.valueOf(MeasureName.parse(name).tag("users")))
                .distinct()
                .sorted()
                .map(users -> {
                    Map<String, Long> level = new LinkedHashMap<>(Map.of("users", users));
                    LEVEL_COUNTS.forEach(name -> level.put(name, whole.counter(atLevel(name, users))));
                    return level;
                })
                .toList();
    }

    Map<String, List<String>> stories() {
        Map<String, List<String>> stories = new LinkedHashMap<>();
        for (Standing kind : Standing.ANOMALIES) {
            List<Example> examples = whole.examples(AtomicitySection.STORY + kind.key());
            if (!examples.isEmpty()) {
                stories.put(kind.key(), examples.stream().map(Example::text).toList());
            }
        }
        return stories;
    }

    /** A column of nothing but zeros is left out, so that the table fits a console. */
    List<Block.Table> main() {
        List<Map<String, Long>> levels = levels();
        List<String> shown = Stream.concat(Stream.of("users"), LEVEL_COUNTS.stream())
                .filter(name -> name.equals(Census.CHECKED)
                        || levels.stream().anyMatch(level -> level.getOrDefault(name, 0L) > 0))
                .toList();
        List<List<Object>> rows = levels.stream()
                .map(level -> shown.stream()
                        .<Object>map(name -> level.getOrDefault(name, 0L))
                        .toList())
                .toList();
        List<String> columns = shown.stream()
                .map(name -> name.equals("users") ? "Users, up to" : name)
                .toList();
        return rows.isEmpty() ? List.of() : List.of(new Block.Table("Writes by level of load", columns, rows));
    }

    List<Block> details(Figures visible, Figures stillMissing, Timeline timeline) {
        List<Block> blocks = new ArrayList<>();
        stories()
                .forEach((kind, told) ->
                        blocks.add(new Block.Listing("First examples of " + kind, String.join("\n\n", told))));
        blocks.add(new Block.Table(
                "From sending a write until it is visible everywhere (ms)",
                List.of("Bound", "Writes", "Mean", "p50", "p90", "p95", "p99", "Max"),
                List.of(row("At most: first seen", visible), row("At least: last missed", stillMissing))));
        blocks.add(
                new Block.Text(
                        "The true time lies between the two rows. A higher read rate brings them closer, and follows more writes."));
        blocks.add(new Block.Table(
                "The checker's reads, which are load too",
                List.of("Participant", "To try it", "Beside the load", "In the final sweep", "Failed"),
                participants().stream()
                        .map(reads -> List.<Object>of(
                                reads.name(), reads.trial(), reads.besideLoad(), reads.inSweep(), reads.failed()))
                        .toList()));
        List<Timeline.Point> points = timeline.points();
        if (points.size() > 1) {
            blocks.add(new Block.Chart(
                    "The checker's backlog",
                    Block.Chart.TIME,
                    "writes",
                    points.stream()
                            .map(point -> (point.atMillis() - points.get(0).atMillis()) / 1000.0)
                            .toList(),
                    List.of(new Block.Series(
                            "Waiting to be seen everywhere",
                            points.stream().map(AtomicityTables::backlog).toList()))));
        }
        return blocks;
    }

    private long reads(String kind, String participant) {
        return whole.counter(MeasureName.tagged(AtomicitySection.READS_OF + kind, "participant", participant));
    }

    private static double backlog(Timeline.Point point) {
        return point.slice()
                .tally()
                .measures()
                .gauge(AtomicitySection.BACKLOG)
                .map(Gauge::max)
                .orElse(Double.NaN);
    }

    private static List<Object> row(String name, Figures times) {
        return List.of(
                name, times.count(), times.mean(), times.p50(), times.p90(), times.p95(), times.p99(), times.max());
    }
}
