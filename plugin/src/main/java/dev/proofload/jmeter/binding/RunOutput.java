package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.samples.JtlFile;
import dev.proofload.report.ConsoleReport;
import dev.proofload.report.Progress;
import dev.proofload.report.ProgressLine;
import dev.proofload.report.Reports;
import dev.proofload.report.VerdictText;
import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/** A run's folder and its console. There is one for a run, however many verdict listeners the plan has. */
public final class RunOutput {
    public static final String USUAL_FOLDER = "proofload-results";

    /** The property that gives the user's working folder, where JMeter has been started in another. */
    public static final String WORKING_FOLDER = "proofload.workingFolder";

    private final Run run;
    private @Nullable OpenFiles files;
    private @Nullable RunInfo written;
    private volatile boolean summaryWritten;

    private record OpenFiles(
            RunFolder folder,
            IntervalFile intervals,
            @Nullable JtlFile jtl) {}

    private RunOutput(Run run) {
        this.run = run;
        // Even where no folder can be had, the reason reaches the console. An engine's part gets no verdict of its own.
        if (run.engineGroup().isEmpty()) {
            run.onSummary(summary -> System.out.print(ConsoleReport.render(summary)));
        }
        if (!JMeter.isNonGUI()) {
            RunStatus.begin(run.id(), run.info().plan());
            run.recorder().subscribe(Progress.every(1, now -> RunStatus.change(run.id(), status -> status.with(now))));
            run.onSummary(summary -> RunStatus.change(run.id(), status -> status.with(VerdictText.of(summary))));
        }
    }

    public static RunOutput of(Run run) {
        return run.resource(RunOutput.class, "", () -> new RunOutput(run));
    }

    /**
     * Where a feature may create a file of its own, once users have started. A plan without a verdict listener has no
     * folder, and gets a temporary file.
     */
    public static Path file(Run run, String name) {
        OpenFiles opened = of(run).files;
        if (opened != null) {
            return opened.folder().path().resolve(name);
        }
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"), "proofload-" + run.id() + "-" + name);
        temporary.toFile().deleteOnExit();
        return temporary;
    }

    /** Whether a verdict listener has given the calling thread's run a folder. */
    public static boolean isOpen() {
        return CurrentRun.find().filter(run -> of(run).files != null).isPresent();
    }

    /** Call on the engine's thread, before any user starts. The first listener's folder is the one used, and it gets true. */
    public boolean open(String resultsFolder) {
        return open(resultsFolder, true);
    }

    /** For a controller, whose samples stay on its engines. */
    void openWithoutSamples() {
        open(USUAL_FOLDER, false);
    }

    private boolean open(String resultsFolder, boolean withSamples) {
        if (files != null) {
            return false;
        }
        String exact = JMeterUtils.getPropDefault("proofload.out", "");
        try {
            RunFolder folder = exact.isEmpty()
                    ? RunFolder.createUnder(Path.of(resultsFolder), run.info().plan())
                    : new RunFolder(Path.of(exact));
            folder.claim();
            writeInfo(folder);
            OpenFiles opened = new OpenFiles(
                    folder, new IntervalFile(folder.intervals()), withSamples ? new JtlFile(folder.jtl(), run) : null);
            files = opened;
            run.recorder().subscribe(interval -> append(opened, interval));
            run.recorder().subscribe(ProgressLine.printer(System.out, onTerminal()));
            run.onSummary(summary -> finish(opened, summary));
            return true;
        } catch (IOException | InvalidPathException e) {
            throw new BadInputException(
                    "Cannot write the results to " + (exact.isEmpty() ? resultsFolder : exact) + " (" + e
                            + "). Choose a new folder that you may write to.",
                    e);
        }
    }

    public void announceLivePage(URI page) {
        System.out.println("Live: " + page);
        RunStatus.change(run.id(), status -> status.with(page));
    }

    public RunFolder folder() {
        return Objects.requireNonNull(files).folder();
    }

    public JtlFile jtl() {
        return Objects.requireNonNull(Objects.requireNonNull(files).jtl());
    }

    /** A run whose summary was not written never passes. */
    int exitStatus() {
        int judged = run.summary().map(Summary::exitStatus).orElse(0);
        return judged == 0 && !summaryWritten ? Verdict.INCONCLUSIVE.exitStatus() : judged;
    }

    private static boolean onTerminal() {
        // Under the proofload command, standard input is a pipe and only the command can tell.
        return JMeterUtils.getPropDefault("proofload.terminal", ProgressLine.hasTerminal());
    }

    private void append(OpenFiles opened, Interval interval) {
        try {
            writeInfo(opened.folder());
            opened.intervals().append(interval);
            JtlFile samples = opened.jtl();
            if (samples != null) {
                samples.flush();
            }
        } catch (IOException e) {
            run.stop(RunFolder.cannotWrite(opened.folder().path(), e));
        }
    }

    /** Elements add limits and parameters as they start, so this is written again when it has changed. */
    private void writeInfo(RunFolder folder) throws IOException {
        RunInfo info = run.info();
        if (!info.equals(written)) {
            folder.write(info);
            written = info;
        }
    }

    private void finish(OpenFiles opened, Summary summary) {
        try {
            IOUtils.close(opened.intervals(), opened.jtl());
            if (run.engineGroup().isPresent()) {
                return;
            }
            Reports.write(summary, opened.folder());
            summaryWritten = true;
            RunStatus.change(
                    run.id(), status -> status.with(opened.folder().html().toUri()));
            System.out.println("Report: " + opened.folder().html());
        } catch (IOException e) {
            Finding unwritten = RunFolder.cannotWrite(opened.folder().path(), e);
            System.out.println(unwritten.message() + " Without its summary the run does not pass.");
            List<Finding> all = Stream.concat(summary.findings().stream(), Stream.of(unwritten))
                    .sorted()
                    .toList();
            Summary lost = new Summary(summary.info(), summary.aggregate(), all, summary.limits(), summary.sections());
            RunStatus.change(run.id(), status -> status.with(VerdictText.of(lost)));
        }
    }
}
