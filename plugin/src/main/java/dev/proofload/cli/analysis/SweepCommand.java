package dev.proofload.cli.analysis;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proofload.cli.options.EngineOptions;
import dev.proofload.cli.options.PlanOptions;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.PreparedPlan;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.importing.StoredResults;
import dev.proofload.process.Child;
import dev.proofload.process.Home;
import dev.proofload.report.ConsoleReport;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Side;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sweep",
        description = {
            "Runs a plan once for each value of a parameter, and compares the runs.",
            "A demo is restarted for each value; so is your own target, with --start, --ready and --stop."
        })
public final class SweepCommand implements Callable<Integer> {
    private static final List<Integer> GRAVEST_FIRST = List.of(
            Verdict.FAIL.exitStatus(),
            Verdict.BAD_INPUT_STATUS,
            Verdict.INCONCLUSIVE.exitStatus(),
            Verdict.PASS.exitStatus());

    @Parameters(paramLabel = "PLAN", description = "A shipped plan's name, or the path of any .yaml or .jmx.")
    String plan = "";

    @Option(
            names = "--vary",
            required = true,
            paramLabel = "NAME=A,B,C",
            description = "A parameter of the plan, a setting of its demo, or a value for --start.")
    String vary = "";

    @Mixin
    OwnTarget target = new OwnTarget();

    @Mixin
    Comparing comparing = new Comparing();

    @Mixin
    OutFolder out = new OutFolder();

    @Mixin
    PlanOptions options = new PlanOptions();

    @Mixin
    EngineOptions engines = new EngineOptions();

    @Override
    public Integer call() {
        String name = StringUtils.substringBefore(vary, "=").strip();
        List<String> values = Stream.of(StringUtils.substringAfter(vary, "=").split(",", -1))
                .map(String::strip)
                .toList();
        if (name.isEmpty() || values.size() < 2 || values.contains("") || Secrets.isSecretName(name)) {
            throw new BadInputException(
                    "--vary: expected a name that is no secret's and two values or more, such as threadCount=10,50,100.");
        }
        target.check();
        comparing.tolerance();
        JMeterLauncher jmeter = options.launcher(Home.current());
        RunRequest plain = engines.applyTo(options.request(plan));
        PreparedPlan prepared = new PreparedPlan(plain, jmeter);
        List<RunRequest> requests = values.stream()
                .map(value -> target.start.isEmpty() || prepared.takes(name) ? plain.with(name, value) : plain)
                .toList();
        // Every value is checked before the first run, which may take an hour.
        requests.forEach(request -> new PreparedPlan(request, jmeter));
        if (target.start.isEmpty() && !prepared.takes(name)) {
            throw new BadInputException(
                    "--vary: nothing in " + plan + " reads \"" + name + "\", so every run would be the same.");
        }

        RunFolder folder = out.create(prepared.plan().name() + "-sweep");
        List<RunOutcome> outcomes = new ArrayList<>();
        for (int at = 0; at < values.size() && !Child.isShuttingDown(); at++) {
            String step = name + "=" + values.get(at);
            System.out.printf("%nRunning %s with %s%n", plan, step);
            Path into = folder.path().resolve((at + 1) + "-" + StringUtils.left(step.replaceAll("[^\\w.-]+", "-"), 60));
            RunOutcome outcome = run(jmeter, requests.get(at), name, values.get(at), into);
            outcomes.add(new RunOutcome(step, outcome.exitStatus(), outcome.folder(), outcome.summary()));
        }
        return conclude(outcomes, folder);
    }

    /** A step that cannot run is reported, and the sweep goes on. */
    private RunOutcome run(JMeterLauncher jmeter, RunRequest request, String name, String value, Path into) {
        PrintStream console = System.out;
        try (PlanRunner runner = new PlanRunner(jmeter, console)) {
            return target.around(name, value, into, () -> runner.runInto(into, request));
        } catch (BadInputException | IOException | UncheckedIOException e) {
            console.println(e.getMessage());
            return new RunOutcome(plan, Verdict.BAD_INPUT_STATUS, new RunFolder(into), MissingNode.getInstance());
        }
    }

    private int conclude(List<RunOutcome> outcomes, RunFolder folder) {
        Block.Table runs = RunOutcome.table(outcomes, folder.path());
        System.out.print(ConsoleReport.table(runs));
        List<Side> sides = outcomes.stream()
                .filter(outcome -> outcome.exitStatus() != Verdict.BAD_INPUT_STATUS
                        && StoredResults.folderOf(outcome.folder().path()).isPresent())
                .map(outcome ->
                        Comparing.side(outcome.plan(), List.of(outcome.folder().path()), Encoding.UTF_8))
                .toList();
        List<Integer> statuses =
                new ArrayList<>(outcomes.stream().map(RunOutcome::exitStatus).toList());
        if (!sides.isEmpty()) {
            statuses.add(comparing
                    .show(sides, List.of(runs), Optional.empty(), folder)
                    .exitStatus());
        }
        return GRAVEST_FIRST.stream().filter(statuses::contains).findFirst().orElse(Verdict.BAD_INPUT_STATUS);
    }
}
