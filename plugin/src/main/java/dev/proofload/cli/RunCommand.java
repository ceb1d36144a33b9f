package dev.proofload.cli;

import dev.proofload.cli.options.EngineOptions;
import dev.proofload.cli.options.PlanOptions;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.plan.DebugRun;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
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
    @Parameters(paramLabel = "PLAN", description = "A shipped plan's name, or the path of any .yaml or .jmx.")
    String plan = "";

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The run's folder. By default a new one, which proofload-results/latest leads to.")
    @Nullable
    Path out;

    @Option(
            names = "--debug",
            description =
                    "Runs one user once through each journey, and prints each request, reply, check and kept value.")
    boolean debug;

    @Mixin
    PlanOptions options = new PlanOptions();

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Override
    public Integer call() {
        RunRequest request = engines.applyTo(options.request(plan));
        if (debug) {
            if (request.parameters().merged(List.of()).containsKey(RemoteStartGuard.ENGINES)) {
                throw new BadInputException("--debug runs one user on this machine, so it takes no engines.");
            }
            request =
                    new RunRequest(plan, request.parameters(), request.limits(), true).with(DebugRun.PROPERTY, "true");
        }
        PrintStream console = System.out;
        try (PlanRunner runner = new PlanRunner(options.launcher(Home.current()), console)) {
            RunOutcome outcome =
                    out == null ? runner.runUnder(PlanRunner.DEFAULT_RESULTS, request) : runner.runInto(out, request);
            return outcome.exitStatus();
        }
    }
}
