package dev.proofload.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.RunFolder;
import dev.proofload.verdict.Verdict;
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

    public boolean passed() {
        return exitStatus == Verdict.PASS.exitStatus();
    }
}
