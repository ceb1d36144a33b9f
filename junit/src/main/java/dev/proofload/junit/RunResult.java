package dev.proofload.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;

/** A run that has ended with a verdict. Immutable. */
public final class RunResult {
    private static final int COULD_NOT_RUN = 2;
    private static final Map<Integer, Verdict> BY_EXIT_STATUS =
            Map.of(0, Verdict.PASS, 1, Verdict.FAIL, 3, Verdict.INCONCLUSIVE);

    private final Path folder;
    private final Verdict verdict;
    private final JsonNode summary;

    private RunResult(Path folder, Verdict verdict, JsonNode summary) {
        this.folder = folder;
        this.verdict = verdict;
        this.summary = summary;
    }

    /** The exit status decides, since a summary that says pass counts only if JMeter also ended normally. */
    static RunResult read(Path folder, int exitStatus, String console) throws IOException {
        if (exitStatus == COULD_NOT_RUN) {
            throw new IllegalArgumentException("The plan could not run:" + System.lineSeparator() + console);
        }
        Verdict verdict = BY_EXIT_STATUS.get(exitStatus);
        Path summary = folder.resolve("summary.json");
        if (verdict == null || !Files.exists(summary)) {
            throw new IllegalStateException(
                    "The run ended with status " + exitStatus + " and no verdict:" + System.lineSeparator() + console);
        }
        return new RunResult(folder, verdict, new ObjectMapper().readTree(summary.toFile()));
    }

    public Verdict verdict() {
        return verdict;
    }

    /**
     * Returns this result if the verdict is pass.
     *
     * @throws AssertionError with the findings and the report's path, for any other verdict
     */
    public RunResult assertPassed() {
        if (verdict != Verdict.PASS) {
            throw new AssertionError(toString());
        }
        return this;
    }

    /** The gravest comes first. A run that passed may have notes. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        summary.path("findings")
                .forEach(finding -> findings.add(new Finding(
                        finding.path("code").asText(), finding.path("message").asText())));
        return List.copyOf(findings);
    }

    /** All samplers together, without transactions, set-up and background traffic. */
    public Statistics total() {
        return new Statistics("the total", summary.path("total"));
    }

    /**
     * One sampler or transaction.
     *
     * @throws NoSuchElementException if nothing of this name ran
     */
    public Statistics label(String name) {
        JsonNode labels = summary.path("labels");
        if (!labels.has(name)) {
            List<String> known = new ArrayList<>();
            labels.fieldNames().forEachRemaining(known::add);
            throw new NoSuchElementException("The run has no label \"" + name + "\". Its labels are " + known + ".");
        }
        return new Statistics('"' + name + '"', labels.path(name));
    }

    /**
     * Any number in summary.json, by its path with dots, such as {@code mqtt.lost} or {@code capacity.knee}. Times are milliseconds.
     *
     * @throws NoSuchElementException if the run did not measure it
     */
    public double figure(String path) {
        JsonNode figure = summary.at("/" + path.replace('.', '/'));
        if (!figure.isNumber()) {
            throw new NoSuchElementException(
                    "The run did not measure " + path + ". Its figures are in " + folder.resolve("summary.json") + ".");
        }
        return figure.doubleValue();
    }

    /** The run's folder, which holds report.html, summary.json and the samples. */
    public Path folder() {
        return folder;
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add(summary.at("/run/plan").asText() + ": " + verdict.name().toLowerCase(Locale.ROOT));
        findings().forEach(finding -> lines.add("  [" + finding.code() + "] " + finding.message()));
        lines.add("Report: " + folder.resolve("report.html"));
        return String.join(System.lineSeparator(), lines);
    }
}
