package dev.proofload.atomicity;

import dev.proofload.atomicity.check.SweepCounts;
import dev.proofload.atomicity.check.WriteStatus;
import dev.proofload.atomicity.read.ReadMeasures;
import dev.proofload.results.Example;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts of the atomicity section that are per level, per participant and per kind of anomaly. */
record AtomicityTables(Measures whole) {
    private static final List<String> LEVEL_COUNTS = Stream.concat(
                    Stream.of(SweepCounts.WRITES, "acknowledged", "refused", "unknown"),
                    AtomicitySection.VERDICTS.stream())
            .toList();

    record Reads(String name, long trial, long besideLoad, long inSweep, long failed) {}

    static String atLevel(String count, long users) {
        return MeasureName.tagged(AtomicitySection.LEVEL + count, "users", Long.toString(users));
    }

    List<Reads> participants() {
        return whole.names(ReadMeasures.READS_OF + "sweep").stream()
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

    Map<String, List<String>> examples() {
        Map<String, List<String>> examples = new LinkedHashMap<>();
        for (WriteStatus kind : WriteStatus.ANOMALIES) {
            List<Example> kept = whole.examples(AtomicitySection.EXAMPLE + kind.key());
            if (!kept.isEmpty()) {
                examples.put(kind.key(), kept.stream().map(Example::text).toList());
            }
        }
        return examples;
    }

    /** A column of nothing but zeros is left out, so that the table fits a console. */
    List<Block.Table> main(boolean byLevel) {
        List<Map<String, Long>> levels = byLevel ? levels() : inOneRow(levels());
        List<String> shown = Stream.concat(Stream.of("users"), LEVEL_COUNTS.stream())
                .filter(name -> name.equals(SweepCounts.CHECKED)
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
        return rows.isEmpty()
                ? List.of()
                : List.of(new Block.Table(byLevel ? "Writes by level of load" : "Writes", columns, rows));
    }

    private static List<Map<String, Long>> inOneRow(List<Map<String, Long>> levels) {
        Map<String, Long> sums = new LinkedHashMap<>();
        levels.forEach(
                level -> LEVEL_COUNTS.forEach(name -> sums.merge(name, level.getOrDefault(name, 0L), Long::sum)));
        return levels.isEmpty() ? List.of() : List.of(sums);
    }

    List<Block> details(Figures visible, Figures stillMissing, Timeline timeline) {
        List<Block> blocks = new ArrayList<>();
        examples()
                .forEach((kind, told) ->
                        blocks.add(new Block.Listing("First examples of " + kind, String.join("\n\n", told))));
        if (visible.count() + stillMissing.count() > 0) {
            blocks.add(new Block.Table(
                    "From sending a write until it is visible everywhere (ms)",
                    List.of("Bound", "Writes", "Mean", "p50", "p90", "p95", "p99", "Max"),
                    List.of(row("At most: first seen", visible), row("At least: last missed", stillMissing))));
            blocks.add(
                    new Block.Text(
                            "The true time lies between the two rows. A higher read rate brings them closer, and follows more writes."));
        }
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
                    Timeline.seconds(points),
                    List.of(new Block.Series(
                            "Waiting to be seen everywhere",
                            points.stream().map(AtomicityTables::backlog).toList()))));
        }
        return blocks;
    }

    private long reads(String kind, String participant) {
        return whole.counter(MeasureName.tagged(ReadMeasures.READS_OF + kind, "participant", participant));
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
