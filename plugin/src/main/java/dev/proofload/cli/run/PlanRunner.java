package dev.proofload.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.DemoPool;
import dev.proofload.distributed.controller.ControllerMain;
import dev.proofload.fork.HeadlessMain;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.process.Child;
import dev.proofload.report.ProgressLine;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/**
 * Runs plans, each in a JMeter of its own, and tells how they ended. Demos that it starts serve later runs too, until it
 * is closed. Bad input that shows before JMeter starts is thrown as {@link BadInputException}. For one thread.
 */
public final class PlanRunner implements AutoCloseable {
    public static final Path DEFAULT_RESULTS = Path.of("proofload-results");

    private final JMeterLauncher jmeter;
    private final PrintStream console;
    private final DemoPool demos;

    public PlanRunner(JMeterLauncher jmeter, PrintStream console) {
        this.jmeter = jmeter;
        this.console = console;
        demos = new DemoPool(jmeter.home(), console);
    }

    /** Runs into a new folder under {@code base}, which {@code base/latest} then leads to. */
    public RunOutcome runUnder(Path base, RunRequest request) {
        PreparedPlan prepared = new PreparedPlan(request, jmeter).requireRunnable();
        try {
            return run(
                    request,
                    prepared,
                    RunFolder.createUnder(base, prepared.plan().name()));
        } catch (IOException e) {
            throw unwritable(base, e);
        }
    }

    /** Runs into exactly this folder, which must not hold an earlier run. */
    public RunOutcome runInto(Path out, RunRequest request) {
        PreparedPlan prepared = new PreparedPlan(request, jmeter).requireRunnable();
        RunFolder folder = new RunFolder(out);
        try {
            Files.createDirectories(folder.path());
            requireUnused(folder);
            try (FileChannel log =
                    FileChannel.open(logIn(folder), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                // Past the file's end, since on Windows a lock also keeps JMeter from writing.
                if (log.tryLock(Long.MAX_VALUE - 1, 1, false) == null) {
                    throw new BadInputException(folder.path() + " is in use by another run. Name another folder.");
                }
                requireUnused(folder);
                return run(request, prepared, folder);
            }
        } catch (IOException e) {
            throw unwritable(out, e);
        }
    }

    /**
     * For a JMeter that something else starts: starts the plan's demo, and returns the properties of a run into this folder,
     * which must not hold an earlier one.
     */
    public Map<String, String> prepareInto(RunFolder folder, RunRequest request) {
        PreparedPlan prepared = new PreparedPlan(request, jmeter).requireRunnable();
        try {
            Files.createDirectories(folder.path());
        } catch (IOException e) {
            throw unwritable(folder.path(), e);
        }
        requireUnused(folder);
        return start(request, prepared, folder);
    }

    private Map<String, String> start(RunRequest request, PreparedPlan prepared, RunFolder folder) {
        Map<String, String> properties = prepared.start(demos, folder.path(), console);
        properties.put("proofload.out", folder.path().toString());
        properties.put("proofload.plan", prepared.plan().name());
        properties.put("proofload.command", RepeatCommand.of(request, prepared.given(), jmeter));
        properties.put("proofload.exit", "false");
        properties.put(
                "proofload.terminal", String.valueOf(jmeter.consoleFile().isEmpty() && ProgressLine.hasTerminal()));
        return properties;
    }

    private RunOutcome run(RunRequest request, PreparedPlan prepared, RunFolder folder) throws IOException {
        Path log = logIn(folder);
        Map<String, String> properties = start(request, prepared, folder);

        Class<?> main = properties.containsKey(RemoteStartGuard.ENGINES) ? ControllerMain.class : HeadlessMain.class;
        int jmeterStatus = jmeter.run(main, prepared.plan().path(), log, properties);
        RunOutcome outcome = RunOutcome.of(prepared.plan().name(), jmeterStatus, folder);
        JsonNode summary = outcome.summary();
        boolean explained = jmeterStatus == 0 ? !summary.isMissingNode() : jmeterStatus == Verdict.BAD_INPUT_STATUS;
        if (!explained && !Child.isShuttingDown()) {
            console.printf(
                    "JMeter ended with status %d and left %s, so the run does not pass. Its log is %s%n",
                    jmeterStatus, summary.isMissingNode() ? "no summary" : "a summary that may be incomplete", log);
            if (Files.exists(folder.intervals())) {
                console.println("For the results up to then: proofload report "
                        + RepeatCommand.quote(folder.path().toString()));
            }
        }
        return outcome;
    }

    private static void requireUnused(RunFolder folder) {
        if (folder.holdsRun()) {
            throw new BadInputException(
                    folder.path() + " holds an earlier run, which is never overwritten. Name another folder.");
        }
    }

    private static Path logIn(RunFolder folder) {
        return folder.path().resolve("jmeter.log");
    }

    private static BadInputException unwritable(Path folder, IOException cause) {
        return new BadInputException(
                "Cannot write results into " + folder.toAbsolutePath() + " (" + cause
                        + "). Name another folder with --out.",
                cause);
    }

    @Override
    public void close() {
        demos.close();
        jmeter.archiveClasses();
    }
}
