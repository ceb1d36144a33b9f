package dev.proofload.cli.analysis;

import dev.proofload.cli.run.EncodingOption;
import dev.proofload.concurrent.Daemons;
import dev.proofload.importing.StoredResults;
import dev.proofload.report.ConsoleReport;
import dev.proofload.report.Reports;
import dev.proofload.results.Printable;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = {
            "Analyses and judges results that already exist, as run does.",
            "They may be a run's folder, JMeter's CSV or XML results, or the output of Apache Bench, gzipped or not."
        })
public final class ReportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE_OR_RUN",
            arity = "1..*",
            description = "The results of one run, in one file or several.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--limit",
            paramLabel = "EXPR",
            description = "Adds a limit, such as 'p95 < 500ms'. With no errors limit, no errors are allowed.")
    List<String> limits = new ArrayList<>();

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "Leaves out the first seconds of load.")
    String warmUp = "0";

    @Option(
            names = "--timestamp-format",
            paramLabel = "PATTERN",
            description = "A CSV file's timestamp_format, when it is none of the usual ones.")
    String timestampFormat = "";

    @Option(
            names = "--longest-pause",
            paramLabel = "SECONDS",
            description =
                    "A longer time without samples lies between two runs, and is left out. By default ${DEFAULT-VALUE}.")
    String longestPause = String.valueOf(StoredResults.LONGEST_PAUSE.toSeconds());

    @Mixin
    EncodingOption encoding = new EncodingOption();

    @Mixin
    JepsenOption jepsen = new JepsenOption();

    @Mixin
    OutFolder out = new OutFolder();

    @Override
    public Integer call() {
        // A result file's labels are masked as they are read; a run's folder has them as its report shows them.
        boolean masked = StoredResults.folderOf(paths.get(0)).isEmpty();
        List<String> added = Limits.parse(limits).stream()
                .map(Limit::text)
                .map(limit -> masked ? Printable.of(new Secrets().maskLimit(limit)) : limit)
                .toList();
        Duration leftOut = seconds("--warm-up", warmUp, 0);
        Duration pause = seconds("--longest-pause", longestPause, 1);
        Daemons.named("preload").newThread(Reports::preload).start();
        Aggregate aggregate = new Aggregate();
        Optional<RunFolder> oneRun = StoredResults.folderOf(paths.get(0)).filter(folder -> paths.size() == 1);
        Recheck recheck = new Recheck(aggregate);
        RunInfo stored = new StoredResults(paths, leftOut, timestampFormat, encoding.get(), pause)
                .read(oneRun.isPresent() ? recheck::add : aggregate::add);
        oneRun.ifPresent(recheck::check);
        Limits.requireKnown(
                added, aggregate.whole().tally().measures().counters().keySet());
        Summary summary = Judge.judge(
                stored.withLimits(Stream.concat(stored.limits().stream(), added.stream())
                        .distinct()
                        .toList()),
                aggregate);
        RunFolder folder = out.create(stored.plan() + "-report");
        jepsen.export(oneRun);
        System.out.print(ConsoleReport.render(summary));
        OutFolder.writeReport(folder, () -> Reports.write(summary, folder));
        return summary.exitStatus();
    }

    private static Duration seconds(String option, String text, double least) {
        try {
            return Parsers.seconds(least).apply(text.strip());
        } catch (BadInputException e) {
            throw e.at(option);
        }
    }
}
