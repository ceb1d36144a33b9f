package dev.proofload.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.Block;
import dev.proofload.results.RunFolder;
import dev.proofload.verdict.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a run ended.
 *
 * @param summary the content of summary.json, or a missing node when the run left none
 */
public record RunOutcome(String plan, int exitStatus, RunFolder folder, JsonNode summary) {

    /** The verdict in words, or "could not run". */
    public String verdict() {
        return Stream.of(Verdict.values())
                .filter(verdict -> verdict.exitStatus() == exitStatus)
                .findFirst()
                .map(Verdict::toString)
                .orElse("could not run");
    }

    /** Runs with links to their reports, for a page in {@code folder}. */
    public static Block.Table table(List<RunOutcome> outcomes, Path folder) {
        return new Block.Table(
                "Verdicts",
                List.of("Run", "Verdict", "Samples", "Errors", "p95 (ms)"),
                outcomes.stream().map(outcome -> outcome.row(folder)).toList());
    }

    private List<Object> row(Path from) {
        JsonNode total = summary.path("total");
        Path report = folder.html();
        return List.of(
                Files.exists(report)
                        ? new Block.Link(
                                plan, from.toAbsolutePath().relativize(report).toString())
                        : plan,
                verdict(),
                total.path("count").asDouble(Double.NaN),
                total.path("errors").asDouble(Double.NaN),
                total.path("p95").asDouble(Double.NaN));
    }

    public boolean passed() {
        return exitStatus == Verdict.PASS.exitStatus();
    }
}
