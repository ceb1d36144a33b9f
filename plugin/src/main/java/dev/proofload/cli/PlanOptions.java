package dev.proofload.cli;

import dev.proofload.cli.run.RunRequest;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of every command that is given a plan. */
public final class PlanOptions extends JMeterOptions {
    @Option(
            names = "--limit",
            paramLabel = "EXPR",
            description = "Adds a limit, such as 'p95 < 500ms' or 'Save order: errors < 1%%'.")
    List<String> limits = new ArrayList<>();

    @Option(names = "--smoke", description = "Runs briefly, with a few users and short pauses.")
    boolean smoke;

    public RunRequest request(String plan) {
        return new RunRequest(plan, given(), limits, smoke);
    }
}
