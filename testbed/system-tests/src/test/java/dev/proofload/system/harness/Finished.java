package dev.proofload.system.harness;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.testing.StrictJson;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.FileUtils;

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
            return StrictJson.read(folder.resolve(runFolder).resolve("summary.json"));
        } catch (IOException e) {
            throw new AssertionError("No summary in " + runFolder + ":\n" + console, e);
        }
    }

    /** The files under the working folder in which this text occurs. */
    public List<Path> filesContaining(String text) throws IOException {
        List<Path> found = new ArrayList<>();
        for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
            try (InputStream raw = new FileInputStream(file);
                    InputStream in = file.getName().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
                if (new String(in.readAllBytes(), StandardCharsets.UTF_8).contains(text)) {
                    found.add(file.toPath());
                }
            }
        }
        return found;
    }
}
