package dev.proofload.cli;

import dev.proofload.cli.demo.DemoPool;
import dev.proofload.cli.options.PlanOptions;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.PreparedPlan;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "gui",
        description = {
            "Opens JMeter with the plugin.",
            "Given no address of a target, a shipped plan's demo runs for as long as the window is open."
        })
final class GuiCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PLAN",
            arity = "0..1",
            description = "A shipped plan's name, or the path of any .yaml or .jmx.")
    @Nullable
    String plan;

    @Option(names = "--record", description = "Starts PLAN, a new file, from the template for recording a Vaadin app.")
    boolean record;

    @Mixin
    PlanOptions options = new PlanOptions();

    @Override
    public Integer call() {
        JMeterLauncher jmeter = options.launcher(Home.current());
        if (SystemUtils.IS_OS_LINUX
                && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
            throw new BadInputException("The GUI needs a display, and DISPLAY is not set. `proofload run` needs none.");
        }
        if (record) {
            startFromTemplate();
        }
        return open(jmeter) == 0 ? 0 : Verdict.BAD_INPUT_STATUS;
    }

    private void startFromTemplate() {
        if (plan == null || !plan.endsWith(".jmx") || Files.exists(Path.of(plan))) {
            throw Parsers.unexpected(Objects.toString(plan, ""), "the name of a .jmx file that does not exist yet")
                    .at("--record");
        }
        try {
            Files.copy(Home.current().root().resolve("bin/templates/record-vaadin.jmx"), Path.of(plan));
        } catch (IOException e) {
            throw new BadInputException("Cannot write the plan " + plan + ": " + e, e);
        }
    }

    private int open(JMeterLauncher jmeter) {
        if (plan == null) {
            return jmeter.gui(
                    null, logFolder().resolve("gui.log"), options.given().merged(List.of()));
        }
        PreparedPlan prepared = new PreparedPlan(options.request(plan), jmeter);
        Path logs = logFolder();
        PrintStream console = System.out;
        if (YamlReader.isYaml(prepared.plan().path())) {
            try (DemoPool demos = new DemoPool(jmeter.home(), console);
                    GuiCopy copy = new GuiCopy(prepared.plan().path(), console)) {
                return jmeter.gui(copy.path(), logs.resolve("gui.log"), prepared.start(demos, logs, console));
            }
        }
        try (DemoPool demos = new DemoPool(jmeter.home(), console)) {
            return jmeter.gui(prepared.plan().path(), logs.resolve("gui.log"), prepared.start(demos, logs, console));
        }
    }

    private static Path logFolder() {
        try {
            return Files.createDirectories(PlanRunner.DEFAULT_RESULTS.toAbsolutePath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
