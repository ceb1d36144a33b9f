package dev.proofload.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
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

    /** Reads what a JMeter that has ended with this status left in the folder. */
    public static RunOutcome of(String plan, int jmeterStatus, RunFolder folder) {
        JsonNode summary = summaryIn(folder);
        return new RunOutcome(plan, exitStatus(jmeterStatus, summary, folder), folder, summary);
    }

    /** A pass takes both a summary that says so and a JMeter that ended normally. */
    private static int exitStatus(int jmeterStatus, JsonNode summary, RunFolder folder) {
        // The folder's run may be that of another command, which claimed it first.
        if (jmeterStatus == Verdict.BAD_INPUT_STATUS || !folder.holdsRun()) {
            return Verdict.BAD_INPUT_STATUS;
        }
        int status = summary.path("exitStatus").asInt(Verdict.INCONCLUSIVE.exitStatus());
        return status == Verdict.PASS.exitStatus() && jmeterStatus != 0 ? Verdict.INCONCLUSIVE.exitStatus() : status;
    }

    private static JsonNode summaryIn(RunFolder folder) {
        try {
            return new ObjectMapper().readTree(folder.summary().toFile());
        } catch (IOException missingOrCutOff) {
            return MissingNode.getInstance();
        }
    }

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
