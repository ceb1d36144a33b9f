package dev.proofload.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/**
 * A plan with its parameters, which a test can run as {@code proofload run} does.
 *
 * <pre>{@code
 * RunResult result = Plan.of("src/test/jmeter/search.jmx").parameter("url", url).limit("p95 < 500ms").run();
 * result.assertPassed();
 * }</pre>
 *
 * <p>It is immutable: each method returns a new plan, so tests and threads may share one. Paths are relative to the working folder.
 */
public final class Plan {
    private final String plan;
    private final Map<String, String> parameters;
    private final List<String> options;
    private final Path results;

    private Plan(String plan, Map<String, String> parameters, List<String> options, Path results) {
        this.plan = plan;
        this.parameters = parameters;
        this.options = options;
        this.results = results;
    }

    /** A shipped plan by its name, or any plan by its path. Given no target's address, a shipped plan runs against its demo. */
    public static Plan of(String nameOrPath) {
        return new Plan(nameOrPath, Map.of(), List.of(), Path.of("target", "proofload"));
    }

    /** The plan in this file. */
    public static Plan of(Path file) {
        return of(file.toAbsolutePath().toString());
    }

    /** Sets a parameter, or a property of JMeter, to the value's text. It is on no command line. */
    public Plan parameter(String name, Object value) {
        Map<String, String> more = new HashMap<>(parameters);
        more.put(name, value.toString());
        return new Plan(plan, more, options, results);
    }

    /** Adds a limit to the plan's own, such as {@code Save order: p95 < 2s}. */
    public Plan limit(String limit) {
        return option("--limit=" + limit);
    }

    /** Runs briefly, with a few users and short pauses. */
    public Plan smoke() {
        return option("--smoke");
    }

    /** Gives JMeter a jar, or a folder of jars, such as another plugin or a JDBC driver. It has nothing of the test's class path. */
    public Plan library(Path jarOrFolder) {
        return option("--lib=" + jarOrFolder);
    }

    /** Sets the folder under which each run gets its own, in place of {@code target/proofload}. */
    public Plan resultsUnder(Path folder) {
        return new Plan(plan, parameters, options, folder);
    }

    /**
     * Runs the plan in a JMeter process of its own, and waits for its verdict. Interrupting the thread, as JUnit's
     * {@code @Timeout} does, stops the load.
     *
     * @throws IllegalArgumentException if it could not run, for instance because of a misspelt parameter or a missing file
     * @throws IllegalStateException if it left no verdict, or the thread was interrupted
     */
    public RunResult run() {
        String name = Path.of(plan).toFile().getName().replaceFirst("\\.\\w+$", "");
        Path folder = results.resolve(name + "-" + UUID.randomUUID().toString().substring(0, 8))
                .toAbsolutePath();
        try {
            // Only its owner can read a temporary file.
            Path file = Files.createTempFile("proofload-", ".properties");
            file.toFile().deleteOnExit();
            try {
                writeParameters(file);
                List<String> arguments = new ArrayList<>(List.of("run", "--out=" + folder, "-q", file.toString()));
                arguments.addAll(options);
                arguments.addAll(List.of("--", plan));
                Command.Ended ended = Command.run(arguments);
                return RunResult.read(folder, ended.exitStatus(), ended.console());
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot run " + plan + ": " + e, e);
        }
    }

    private void writeParameters(Path file) throws IOException {
        Properties properties = new Properties();
        properties.putAll(parameters);
        try (Writer out = Files.newBufferedWriter(file)) {
            properties.store(out, null);
        }
    }

    private Plan option(String option) {
        List<String> more = new ArrayList<>(options);
        more.add(option);
        return new Plan(plan, parameters, more, results);
    }
}
