package dev.proofload.cli;

import dev.proofload.cli.process.Home;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.cli.run.RunRequest;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = {
            "Runs a plan and gives its verdict.",
            "Given no address of a target, a shipped plan starts its demo and runs against that."
        })
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PLAN", description = "A shipped plan's name, or the path of any .jmx.")
    String plan = "";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run's folder. By default a new one, which proofload-results/latest leads to.")
    @Nullable
    Path out;

    @Mixin
    PlanOptions options = new PlanOptions();

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Override
    public Integer call() {
        RunRequest request = engines.applyTo(options.request(plan));
        PrintStream console = System.out;
        try (PlanRunner runner = new PlanRunner(options.launcher(Home.current()), console)) {
            RunOutcome outcome =
                    out == null ? runner.runUnder(PlanRunner.DEFAULT_RESULTS, request) : runner.runInto(out, request);
            return outcome.exitStatus();
        }
    }
}
