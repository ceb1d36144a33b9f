package dev.proofload.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.jmeter.element.SamplerWrapper;
import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.jmeter.flow.StrictLoops;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.recorder.PlanOutline;
import dev.proofload.jmeter.recorder.UserRecorder;
import dev.proofload.jmeter.watch.CrashWatch;
import dev.proofload.jmeter.watch.LoadWatch;
import dev.proofload.jmeter.watch.UserWatch;
import dev.proofload.results.Finding;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.run.generator.GeneratorWatch;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.samplers.SampleMonitor;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/**
 * Records the samples in its scope, judges the run and writes its folder. Each user has a copy, so recording takes no
 * look-up. It also acts as a pre-processor and a monitor, to learn of a step that was announced and never ran.
 */
public final class VerdictListener extends FixedElement
        implements RunElement, SampleListener, ThreadListener, PreProcessor, SampleMonitor {
    public static final Field<String> RESULTS_FOLDER = Field.of(
                    "resultsFolder",
                    "Results folder",
                    "Each run gets a folder of its own in here, and \"latest\" leads to the newest."
                            + " Relative to the working folder.",
                    RunOutput.USUAL_FOLDER,
                    Parsers.required("a folder"))
            .following("proofload.results");
    static final Form FORM = new Form(
            "Proofload Verdict",
            "Judges the run as pass, fail or inconclusive, and writes its summary and reports."
                    + " Put it directly under the Test Plan.",
            Stream.concat(
                            Stream.of(CommonParameters.LIMITS, CommonParameters.WARM_UP, RESULTS_FOLDER),
                            RunExtension.allFields().stream())
                    .toList());

    private static final long serialVersionUID = 1L;

    @SuppressWarnings("UnusedVariable") // It acts when it is serialised.
    private final RemoteStartGuard guard = new RemoteStartGuard();

    private transient @Nullable UserRecorder user;
    private transient @Nullable CrashWatch watch;
    private transient @Nullable UserWatch progress;
    private transient @Nullable Runnable keepSetUp;

    @Override
    public void prepare(Run run) {
        StockWarmStart.add(WarmStart.of(run));
        boolean first = RunOutput.of(run).open(FieldValues.read(this, RESULTS_FOLDER));
        run.resource(CrashWatch.class, "", () -> new CrashWatch(run));
        loadWatch(run);
        GeneratorWatch.of(run);
        run.recorder().warmUpFor(FieldValues.read(this, CommonParameters.WARM_UP));
        run.describe(CommonParameters.WARM_UP.key(), FieldValues.text(this, CommonParameters.WARM_UP));
        List<Limit> limits;
        try {
            limits = Limits.parse(FieldValues.text(this, CommonParameters.LIMITS));
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(this, CommonParameters.LIMITS));
        }
        // A smoke run is too short to judge the plan's own speed limits; those given for this very run still hold.
        boolean speedToo = !run.isSmoke() || JMeterUtils.getProperty(CommonParameters.LIMITS.parameter()) != null;
        limits.stream().filter(limit -> speedToo || !limit.metric().isSpeed()).forEach(run::addLimit);
        Limits.parse(JMeterUtils.getPropDefault("proofload.limits", "")).forEach(run::addLimit);
        StrictPlan.prepare(run);
        if (StrictPlan.isStrict(JMeterContextService.getContext().getVariables())) {
            StrictLoops.putInto(RunningPlan.current().tree());
        }
        if (first && !run.isRefused()) {
            PlanOutline.record(run, RunningPlan.current().tree());
            RunFolder folder = RunOutput.of(run).folder();
            RunExtension.all().forEach(extension -> extension.prepare(run, FieldValues.of(this), folder));
        }
    }

    @Override
    public void makeClientReady(Run run) {
        WarmStart.of(run).await();
    }

    @Override
    public void threadStarted() {
        Run run = CurrentRun.current();
        run.checkLimits();
        boolean tearDown = JMeterContextService.getContext().getThreadGroup() instanceof PostThreadGroup;
        if (tearDown) {
            run.heal();
        }
        if (tearDown ? run.isStoppedByFinding() : run.isStopping()) {
            // The engine stops in its own time, and may have started this user meanwhile.
            JMeterContextService.getContext().getThread().stop();
            return;
        }
        watch = run.resource(CrashWatch.class, "", () -> new CrashWatch(run));
        watch.userStarted();
        keepSetUp = StrictPlan.userStarts(run);
        progress = loadWatch(run).userStarts().orElse(null);
        user = UserRecorder.join(run, RunOutput.of(run).jtl(), progress);
    }

    @Override
    public void threadFinished() {
        if (keepSetUp != null) {
            keepSetUp.run();
        }
        if (progress != null) {
            progress.finish();
        }
        if (user != null && watch != null) {
            user.leave();
            watch.userFinishing();
        }
    }

    @Override
    public void process() {
        if (progress != null) {
            progress.stepAnnounced();
        }
        if (user != null) {
            user.stepAnnounced();
        }
    }

    @Override
    public void sampleStarting(Sampler sampler) {
        if (progress != null) {
            progress.stepStarted(sampler instanceof SamplerWrapper wrapper ? wrapper.wrapped() : sampler);
        }
        if (user != null) {
            user.stepStarted();
        }
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        try {
            if (progress != null) {
                progress.sampleOccurred(event);
            }
            if (user != null) {
                user.record(event);
            }
        } catch (RuntimeException e) {
            // JMeter only logs what a listener throws.
            CurrentRun.current().report(Finding.inconclusive("recording-failed", "A sample was not recorded: " + e));
            throw e;
        }
    }

    @Override
    public void sampleEnded(Sampler sampler) {
        if (progress != null) {
            progress.stepEnded();
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}

    private LoadWatch loadWatch(Run run) {
        return run.resource(LoadWatch.class, "", () -> LoadWatch.start(run, this));
    }
}
