package dev.proofload.importing;

import dev.proofload.results.RunInfo;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.RunOutline;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedReader;
import org.apache.commons.lang3.StringUtils;

/**
 * The results of one run, wherever they came from: runs' folders, JMeter's CSV and XML, Apache Bench's output, gzipped
 * or not. Files are told apart by their content. Anything that cannot be used is a {@link BadInputException}.
 *
 * @param warmUp left out from the start of the load; a run's folder also keeps its own
 * @param timestampFormat JMeter's {@code timestamp_format}, or empty to tell it by looking
 * @param longestPause a longer time without samples lies between two runs, and is left out
 */
public record StoredResults(
        List<Path> paths, Duration warmUp, String timestampFormat, Encoding encoding, Duration longestPause) {
    /** A little more than the five minutes for which plans often pause. */
    public static final Duration LONGEST_PAUSE = Duration.ofMinutes(6);

    private static final int LONGEST_TEXT = 16 << 20;

    public static StoredResults of(Path path) {
        return of(path, Encoding.UTF_8);
    }

    public static StoredResults of(Path path, Encoding encoding) {
        return new StoredResults(List.of(path), Duration.ZERO, "", encoding, LONGEST_PAUSE);
    }

    /** Hands over every interval, and returns what is known of the run. */
    public RunInfo read(Consumer<Interval> intervals) {
        if (paths.stream()
                        .map(path -> path.toAbsolutePath().normalize())
                        .distinct()
                        .count()
                < paths.size()) {
            throw new BadInputException("A file is given twice, and would be counted twice: " + paths + ".");
        }
        long warmUpEnd = Long.MIN_VALUE;
        if (!warmUp.isZero()) {
            refusePipes("A warm-up is to be left out");
            warmUpEnd = readAll(interval -> {}, warmUpEnd).from() + warmUp.toMillis();
        }
        Span span = readAll(intervals, warmUpEnd);
        Optional<RunFolder> folder = folderOf(paths.get(0));
        try {
            return folder.isPresent() ? folder.get().readInfo() : imported(span);
        } catch (IOException e) {
            throw unreadable(paths.get(0), e);
        }
    }

    /** The run's folder, also when its summary is named. */
    public static Optional<RunFolder> folderOf(Path path) {
        RunFolder folder = new RunFolder(path.endsWith("summary.json") ? path.resolveSibling("") : path);
        return Files.isRegularFile(folder.intervals()) ? Optional.of(folder) : Optional.empty();
    }

    Span readAll(Consumer<Interval> intervals, long warmUpEnd) {
        Pauses pauses = new Pauses(longestPause, this::readAgain);
        Span span = readAll(intervals, warmUpEnd, pauses);
        Tally tally = new Tally();
        pauses.findings().forEach(tally::report);
        if (!tally.findings().isEmpty()) {
            intervals.accept(new Interval(span.from(), Span.NONE, 0, false, null, tally));
        }
        return span;
    }

    private void readAgain(Pauses pauses) {
        refusePipes("The results seem to hold several runs");
        readAll(interval -> {}, Long.MIN_VALUE, pauses);
    }

    private void refusePipes(String why) {
        for (Path path : paths) {
            if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
                throw new BadInputException(why + ", so " + path
                        + " has to be read twice, which a pipe does not allow. Save it as a file.");
            }
        }
    }

    private Span readAll(Consumer<Interval> intervals, long warmUpEnd, Pauses pauses) {
        Span[] span = {Span.NONE};
        Consumer<Interval> watched = interval -> {
            span[0] = span[0].covering(interval.active());
            intervals.accept(interval);
        };
        ApacheBench bench = new ApacheBench(watched);
        for (Path path : paths) {
            try {
                Optional<RunFolder> folder = folderOf(path);
                if (folder.isPresent()) {
                    long shift = paths.size() == 1 ? 0 : shiftOf(folder.get(), pauses);
                    readFolder(
                            folder.get(),
                            interval -> watched.accept(movedBack(interval, shift)),
                            warmUpEnd == Long.MIN_VALUE ? warmUpEnd : warmUpEnd + shift);
                } else if (Files.isDirectory(path)) {
                    throw new BadInputException(path + " is a folder, but not a run's. Name a run's folder, such as "
                            + path.resolve("latest") + ", or result files.");
                } else {
                    readFile(path, new IntervalBuilder(watched, warmUpEnd, pauses), bench);
                }
            } catch (IOException | UncheckedIOException e) {
                throw unreadable(path, e);
            }
        }
        return span[0];
    }

    /** A folder is known to be one run, whatever its pauses. */
    private static long shiftOf(RunFolder folder, Pauses pauses) throws IOException {
        Span[] load = {Span.NONE};
        IntervalFile.read(folder.intervals(), interval -> load[0] = load[0].covering(interval.active()));
        return load[0].isEmpty() ? 0 : pauses.shift(load[0].from(), load[0].to());
    }

    private static Interval movedBack(Interval interval, long millis) {
        Span active = interval.active();
        return new Interval(
                interval.atMillis() - millis,
                active.isEmpty() ? active : new Span(active.from() - millis, active.to() - millis),
                interval.userMillis(),
                interval.warmUp(),
                interval.step(),
                interval.tally(),
                interval.faults().movedBack(millis));
    }

    private static void readFolder(RunFolder folder, Consumer<Interval> intervals, long warmUpEnd) throws IOException {
        long[] last = {folder.readInfo().startedAtMillis()};
        FolderCauses causes = new FolderCauses();
        RunOutline outline = new RunOutline();
        boolean whole = IntervalFile.read(folder.intervals(), read -> {
            last[0] = read.atMillis();
            outline.add(read.tally().outline());
            boolean warmUp = read.warmUp() || read.atMillis() + 500 < warmUpEnd;
            causes.andThen(intervals)
                    .accept(new Interval(
                            read.atMillis(),
                            read.active(),
                            read.userMillis(),
                            warmUp,
                            read.step(),
                            read.tally(),
                            read.faults()));
        });
        causes.supply(folder, intervals);
        Tally tally = new Tally();
        if (outline.steps().isEmpty()) {
            tally.outline().add(FolderOutline.of(folder));
        }
        if (!whole) {
            tally.report(ResultText.cutOff(folder.path(), "the run was killed, or is still going"));
        }
        if (!whole || !tally.outline().steps().isEmpty()) {
            intervals.accept(new Interval(last[0], Span.NONE, 0, false, null, tally));
        }
    }

    private void readFile(Path file, IntervalBuilder intervalBuilder, ApacheBench bench) throws IOException {
        Timestamps timestamps = new Timestamps(timestampFormat);
        try (ResultText text = new ResultText(file, encoding)) {
            if (text.head().stripLeading().startsWith("<") && text.head().contains("<testResults")) {
                XmlSamples.read(text, intervalBuilder);
            } else {
                Optional<CsvLayout> layout =
                        ApacheBench.isIn(text.head()) ? Optional.empty() : CsvLayout.of(text.head(), timestamps);
                if (layout.isPresent()) {
                    CsvSamples.read(text, layout.get(), timestamps, intervalBuilder);
                } else {
                    bench.read(benchOutput(text), text);
                }
            }
            text.cut().ifPresent(intervalBuilder::report);
        }
        intervalBuilder.endFile();
    }

    private static String benchOutput(ResultText text) throws IOException {
        String all = IOUtils.toString(new BoundedReader(text, LONGEST_TEXT));
        if (!ApacheBench.isIn(all)) {
            throw new BadInputException(text.name()
                    + (all.isBlank()
                            ? " is empty."
                            : " is not a result file: expected JMeter's CSV or XML results, with each sample's time and"
                                    + " success, or the output of Apache Bench."));
        }
        if (all.length() == LONGEST_TEXT) {
            text.markCut("only its first 16 million characters are read");
        }
        return all;
    }

    private RunInfo imported(Span span) {
        String name =
                FilenameUtils.getBaseName(StringUtils.removeEnd(paths.get(0).toString(), ".gz"));
        return new RunInfo(
                "imported",
                name,
                span.isEmpty() ? 0 : span.from(),
                false,
                "",
                "",
                List.of(),
                Map.of(),
                Map.of("read from", StringUtils.join(paths, ", ")));
    }

    private static BadInputException unreadable(Path path, Exception cause) {
        return new BadInputException(
                Files.exists(path)
                        ? path + " cannot be read: " + cause.getMessage()
                        : "There is no file " + path.toAbsolutePath() + ".",
                cause);
    }
}
