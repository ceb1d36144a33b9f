package dev.proofload.system.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A forked program that has ended.
 *
 * @param console standard output and error together
 * @param folder its working folder
 */
public record Finished(int exitStatus, String console, Path folder) {

    /** Fails, showing the console, unless it ended with this status. */
    public Finished assertExit(int expected) {
        if (exitStatus != expected) {
            throw new AssertionError("Expected exit status " + expected + " but was " + exitStatus + ":\n" + console);
        }
        return this;
    }

    /** The folder of the latest run that was given no --out. */
    public Path results() {
        return folder.resolve("proofload-results/latest");
    }

    public JsonNode summary() {
        return summaryIn(results());
    }

    public JsonNode summaryIn(Path runFolder) {
        try {
            return new ObjectMapper()
                    .readTree(folder.resolve(runFolder).resolve("summary.json").toFile());
        } catch (IOException e) {
            throw new AssertionError("No summary in " + runFolder + ":\n" + console, e);
        }
    }
}
