package dev.proofload.cli.options;

import dev.proofload.cli.run.PreparedPlan;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.faults.jmeter.FaultsFile;
import dev.proofload.settings.Parsers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that is given a plan. */
public final class PlanOptions extends JMeterOptions {
    @Option(
            names = "--limit",
            paramLabel = "EXPR",
            description = "Adds a limit, such as 'p95 < 500ms' or 'Save order: errors < 1%%'.")
    List<String> limits = new ArrayList<>();

    @Option(names = "--faults", paramLabel = "FILE", description = "Adds the faults of this YAML file to the plan.")
    @Nullable
    String faults;

    @Option(names = "--smoke", description = "Runs briefly, with a few users and short pauses.")
    boolean smoke;

    @Option(names = "--demo", description = "Runs a shipped plan against its demo, and refuses any other target.")
    boolean demo;

    public RunRequest request(String plan) {
        RunRequest request = new RunRequest(plan, given(), limits, smoke);
        if (faults != null) {
            request = request.with(
                    FaultsFile.FIELD.parameter(),
                    Parsers.required("a file after --faults").apply(faults));
        }
        return demo ? request.with(PreparedPlan.ONLY_DEMO, "true") : request;
    }
}
