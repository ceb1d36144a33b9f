package dev.proofload.cli.analysis;

import dev.proofload.importing.StoredResults;
import dev.proofload.report.ComparisonFiles;
import dev.proofload.report.Trend;
import dev.proofload.results.Metric;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Parsers;
import dev.proofload.verdict.Batches;
import dev.proofload.verdict.Comparison;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.Side;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Option;

/** What {@code compare} and {@code sweep} share: the tolerance, reading a side, and showing the outcome. */
final class Comparing {
    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description =
                    "Makes it a gate: fails when a typical time, p95, p99 or throughput is worse than in the first run by more than this, such as 10%%.")
    String tolerance = "";

    OptionalDouble tolerance() {
        try {
            return tolerance.isEmpty()
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(
                            Parsers.decimal(0, 100_000).apply(StringUtils.removeEnd(tolerance.strip(), "%")));
        } catch (BadInputException e) {
            throw e.at("--tolerance");
        }
    }

    static Side side(String name, List<Path> repeats, Encoding encoding) {
        Aggregate together = new Aggregate();
        List<Batches> runs = new ArrayList<>();
        List<RunInfo> infos = new ArrayList<>();
        double seconds = 0;
        for (Path run : repeats) {
            Batches batches = new Batches();
            Slice alone = new Slice();
            infos.add(StoredResults.of(run, encoding)
                    .read(batches.andThen(together::add).andThen(interval -> {
                        if (!interval.warmUp()) {
                            alone.add(interval);
                        }
                    })));
            runs.add(batches);
            seconds += alone.seconds();
        }
        // The pauses between repeats would count against a limit on throughput.
        RunInfo info = infos.get(0);
        List<String> limits = info.limits().stream()
                .filter(limit -> repeats.size() == 1
                        || Limits.parse(limit).get(0).metric().unit() != Metric.Unit.PER_SECOND)
                .toList();
        Summary summary = Judge.judge(info.withLimits(limits), together);
        // Judging opens every histogram of the timeline, and a year of nightly runs is held at once.
        together.timeline().points().forEach(point -> point.slice().tally().pack());
        Side whole = new Side(name, summary, seconds, runs);
        return together.faults().isEmpty() ? whole : outsideFaults(whole, repeats, encoding);
    }

    /** Where a recovery ends is known only afterwards, so each run is read again. */
    private static Side outsideFaults(Side whole, List<Path> repeats, Encoding encoding) {
        Slice compared = new Slice();
        double seconds = 0;
        List<Batches> runs = new ArrayList<>();
        for (Path run : repeats) {
            Aggregate alone = new Aggregate();
            Batches batches = new Batches();
            StoredResults.of(run, encoding).read(alone::add);
            seconds += alone.faults().read(false).undisturbed().seconds();
            StoredResults.of(run, encoding).read(interval -> {
                if (!interval.warmUp() && !alone.faults().leavesOut(interval)) {
                    batches.andThen(compared::add).accept(interval);
                }
            });
            runs.add(batches);
        }
        return new Side(whole.name(), whole.summary(), whole.seconds(), runs, compared.tally(), seconds);
    }

    Verdict show(List<Side> sides, List<Block> runs, Optional<Trend> trend, RunFolder folder) {
        Comparison comparison = Comparison.of(sides, tolerance());
        System.out.print(ComparisonFiles.console(comparison, trend));
        OutFolder.writeReport(folder, () -> ComparisonFiles.write(comparison, runs, trend, folder));
        return comparison.verdict();
    }
}
