package dev.proofload.cli.analysis;

import dev.proofload.cli.run.EncodingOption;
import dev.proofload.importing.StoredResults;
import dev.proofload.report.Trend;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.verdict.Side;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = {
            "Puts runs side by side, each against the first, and tells a change from noise.",
            "With three or more it also draws each label's trend, by date."
        })
public final class CompareCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "RUN",
            arity = "2..*",
            description = "A run's folder or a result file. Join repeats of one run with commas.")
    List<String> runs = new ArrayList<>();

    @Mixin
    Comparing comparing = new Comparing();

    @Mixin
    EncodingOption encoding = new EncodingOption();

    @Mixin
    OutFolder out = new OutFolder();

    @Override
    public Integer call() {
        comparing.tolerance();
        List<List<Path>> repeats = runs.stream()
                .map(run -> Files.exists(Path.of(run)) ? Stream.of(run) : Stream.of(run.split(",", -1)))
                .map(paths -> paths.map(Path::of).toList())
                .toList();
        List<String> names = repeats.stream()
                .map(paths -> String.valueOf(paths.get(0).normalize().getFileName()))
                .toList();
        List<Side> sides = new ArrayList<>();
        for (int at = 0; at < runs.size(); at++) {
            List<Path> own = repeats.get(at);
            String name = Collections.frequency(names, names.get(at)) == 1
                    ? names.get(at)
                    : own.get(0).toString();
            sides.add(Comparing.side(
                    own.size() == 1 ? name : name + " and " + (own.size() - 1) + " more", own, encoding.get()));
        }
        List<Path> firstRuns =
                repeats.stream().map(paths -> realPath(paths.get(0))).toList();
        RunFolder folder = out.create("comparison");
        Optional<Trend> trend = sides.size() < Trend.FEWEST_RUNS
                ? Optional.empty()
                : Optional.of(new Trend(sides, reports(sides, firstRuns, folder)));
        return comparing.show(sides, List.of(), trend, folder).exitStatus();
    }

    /** Making the folder may move {@code latest}, so the runs are known by their real paths. */
    private static Map<String, String> reports(List<Side> sides, List<Path> runs, RunFolder from) {
        Map<String, String> reports = new HashMap<>();
        Path here = realPath(from.path());
        for (int at = 0; at < sides.size(); at++) {
            String name = sides.get(at).name();
            StoredResults.folderOf(runs.get(at))
                    .map(RunFolder::html)
                    .filter(report -> Files.exists(report) && Objects.equals(report.getRoot(), here.getRoot()))
                    .ifPresent(
                            report -> reports.put(name, here.relativize(report).toString()));
        }
        return reports;
    }

    private static Path realPath(Path path) {
        return Files.isDirectory(path) ? Failable.call(path::toRealPath) : path;
    }
}
