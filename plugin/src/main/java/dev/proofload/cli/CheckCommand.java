package dev.proofload.cli;

import dev.proofload.cli.options.PlanOptions;
import dev.proofload.cli.run.PreparedPlan;
import dev.proofload.faults.jmeter.FaultsFile;
import dev.proofload.faults.jmeter.PlanFaults;
import dev.proofload.plan.PlanCheck;
import dev.proofload.plan.PlanFormats;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Looks for mistakes in a plan, and sends nothing to any server.",
            "The exit status is 0 when it finds none, and 2 otherwise."
        })
final class CheckCommand implements Runnable {
    @Parameters(paramLabel = "PLAN", description = "A shipped plan's name, or the path of any .yaml or .jmx.")
    String plan = "";

    @Mixin
    PlanOptions options = new PlanOptions();

    @Override
    public void run() {
        PreparedPlan prepared =
                new PreparedPlan(options.request(plan), options.launcher(Home.current())).requireDataFiles();
        PlanCheck check = new PlanCheck(prepared.plan().path(), prepared.given());
        Secrets secrets = new Secrets();
        prepared.given().forEach(secrets::add);
        List<String> mistakes = check.mistakes();
        if (!mistakes.isEmpty()) {
            throw new BadInputException(secrets.mask(String.join("\n", mistakes)));
        }
        String faultsFile = prepared.given().getOrDefault(FaultsFile.FIELD.parameter(), "");
        PlanFaults.checkFixed(Stream.concat(
                        PlanFormats.read(prepared.plan().path()).children().stream(),
                        faultsFile.isEmpty() ? Stream.empty() : FaultsFile.read(Path.of(""), faultsFile).stream())
                .toList());
        System.out.println(plan + " is valid: " + check.size() + ".");
        check.parametersToGive().forEach(name -> System.out.println("To run it, give the parameter " + name + "."));
    }
}
