package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.samples.JtlFile;
import dev.proofload.jmeter.samples.LateStart;
import dev.proofload.jmeter.samples.Precise;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.jmeter.samples.SampleFailure;
import dev.proofload.jmeter.samples.SampleTraffic;
import dev.proofload.jmeter.samples.UserRows;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.jmeter.watch.UserWatch;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Role;
import dev.proofload.run.Run;
import dev.proofload.run.generator.GeneratorWatch;
import dev.proofload.run.generator.Pacing;
import dev.proofload.run.recorder.LabelRecorder;
import java.net.URL;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.jspecify.annotations.Nullable;

/** Counts one user's results, each once and in its role. Only that user's thread touches it. */
public final class UserRecorder {
    private static final String VARIABLE = "proofload.userRecorder";
    private static final String TRANSACTION_MESSAGE = Role.TRANSACTION_MESSAGE + " : ";

    private final Run run;
    private final JtlFile jtl;
    private final JMeterContext context;
    private final JMeterVariables variables;
    private final @Nullable UserWatch watch;
    private final AbstractThreadGroup group;
    private final boolean setUp;
    private final KeepAliveCheck keepAlive;
    private final UserSecrets secrets;
    private final UserCauses causes;
    private final UnreportedSteps unreported;
    private final LateStart lateStart;
    private final UserRows rows = new UserRows();

    private @Nullable SampleEvent lastEvent;
    private @Nullable String lastAuthority;
    private boolean stepPending;
    private boolean left;
    private long lateNanos;
    private int stepsSinceLateStart;
    private boolean lateSampleSeen = true;
    private ErrorKind lastFailure = ErrorKind.ASSERTION;

    private UserRecorder(Run run, JtlFile jtl, JMeterContext context, @Nullable UserWatch watch) {
        this.watch = watch;
        this.run = run;
        this.jtl = jtl;
        this.context = context;
        this.variables = context.getVariables();
        this.secrets = UserSecrets.start(run.secrets(), context);
        this.lateStart = LateStart.of(variables);
        this.keepAlive = new KeepAliveCheck(run.meters());
        this.unreported = new UnreportedSteps(context);
        this.causes = new UserCauses(run.recorder());
        this.group = context.getThreadGroup();
        this.setUp = group instanceof SetupThreadGroup || group instanceof PostThreadGroup;
    }

    /** The calling user's recorder, which all verdict listeners in its scope share. */
    public static UserRecorder join(Run run, JtlFile jtl, @Nullable UserWatch watch) {
        JMeterContext context = JMeterContextService.getContext();
        if (context.getVariables().getObject(VARIABLE) instanceof UserRecorder known) {
            return known;
        }
        UserRecorder recorder = new UserRecorder(run, jtl, context, watch);
        context.getVariables().putObject(VARIABLE, recorder);
        if (!recorder.setUp) {
            GeneratorWatch.of(run).expect(JMeterContextService.getTotalThreads());
            run.recorder().userStarted();
        }
        return recorder;
    }

    public void leave() {
        // JMeter has cleared the context, through which the user's secrets are found.
        context.setVariables(variables);
        unreported.drain(this::recordStep);
        context.setVariables(null);
        if (!left && !setUp) {
            causes.finish();
            run.recorder().userEnded();
        }
        left = true;
    }

    /** A sampler is next. If the run ends during its pause, it never starts. */
    public void stepAnnounced() {
        stepPending = true;
    }

    public void stepStarted() {
        secrets.beforeSample();
        if (!stepPending) {
            return;
        }
        stepPending = false;
        if (watch != null && watch.isInParentTransaction()) {
            unreported.expect();
        }
        stepsSinceLateStart++;
        long waited = lateStart.take();
        if (waited != LateStart.NONE) {
            lateNanos = waited;
            stepsSinceLateStart = 1;
            lateSampleSeen = false;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public // Two listeners get the very same event.
    void record(SampleEvent event) {
        if (event == lastEvent) {
            return;
        }
        lastEvent = event;
        SampleResult result = event.getResult();
        secrets.beforeRecording(result);
        if (result instanceof PreciseResult precise && precise.isBackground()) {
            count(Role.BACKGROUND, result, 0, event);
        } else if (event.isTransactionSampleEvent()) {
            transaction(result, stepPending, steps(result) >= stepsSinceLateStart ? lateNanos : 0, event);
        } else {
            walk(result, true, event);
            unreported.drain(this::recordStep);
        }
        secrets.afterRecording();
    }

    private void recordStep(SampleEvent event) {
        secrets.beforeRecording(event.getResult());
        walk(event.getResult(), false, event);
        secrets.afterRecording();
    }

    /** In parent mode a transaction brings its samplers along; a sampler's own sub-results are never counted. */
    private void walk(SampleResult result, boolean last, SampleEvent event) {
        long late = lateSampleSeen ? 0 : lateNanos;
        boolean finished =
                Objects.requireNonNullElse(result.getResponseMessage(), "").startsWith(TRANSACTION_MESSAGE);
        if (!finished && !(last && isUnfinishedTransaction(result))) {
            if (!lateSampleSeen) {
                run.meters().timer(Pacing.SERVICE_TIME).recordNanos(nanos(result));
                run.meters().timer(Pacing.WAIT).recordNanos(late);
            }
            lateSampleSeen = true;
            unreported.reported(result);
            keepAlive.look(result);
            count(Role.SAMPLER, result, late, event);
            return;
        }
        SampleResult[] children = result.getSubResults();
        for (int index = 0; index < children.length; index++) {
            walk(children[index], !finished && index == children.length - 1, event);
        }
        if (!finished && !result.isSuccessful()) {
            // A result file would take it for a sampler.
            result.setResponseMessage(TRANSACTION_MESSAGE + children.length + ", " + Role.FAILED_STEPS
                    + UserCauses.failedSubResults(result));
        }
        transaction(result, !finished, late, event);
    }

    /** JMeter reports a parent that the end of the run cut short with none of a transaction's usual marks. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isUnfinishedTransaction(SampleResult result) {
        return result != context.getPreviousResult()
                && result.getClass() == SampleResult.class
                && StringUtils.isEmpty(result.getResponseMessage())
                && (result.getSubResults().length > 0 || result.getEndTime() == 0);
    }

    /** One that was cut short, or ran no step, would count as a quick success. */
    private void transaction(SampleResult result, boolean cutShort, long late, SampleEvent event) {
        if (!result.isSuccessful() || (!cutShort && steps(result) > 0)) {
            count(Role.TRANSACTION, result, late, event);
        }
    }

    private void count(Role role, SampleResult result, long late, SampleEvent event) {
        if (watch != null && watch.isCutOff(result, role == Role.TRANSACTION)) {
            return;
        }
        if (setUp) {
            if (!result.isSuccessful() && role != Role.TRANSACTION) {
                // If no load follows, this is all that says what was tested.
                noteTarget(result.getURL());
                run.report(SetUpFailure.of(result, group, run.secrets()));
            }
            return;
        }
        noteTarget(result.getURL());
        long micros = (nanos(result) + late) / 1000;
        LabelRecorder label = run.recorder().label(role, Objects.requireNonNullElse(result.getSampleLabel(), ""));
        if (result.isSuccessful()) {
            label.succeeded(micros, result.getBytesAsLong(), result.getSentBytes());
            causes.succeeded(role, label.label(), result);
        } else {
            boolean failedByStep = role == Role.TRANSACTION && result.getFirstAssertionFailureMessage() == null;
            lastFailure = failedByStep ? lastFailure : SampleFailure.kind(result);
            label.failed(
                    micros,
                    result.getBytesAsLong(),
                    result.getSentBytes(),
                    lastFailure,
                    () -> new Example(result.getEndTime(), run.secrets().mask(SampleFailure.describe(result))),
                    () -> SampleTraffic.ofFailure(result, run.secrets()));
            causes.failed(role, label.label(), lastFailure, result);
        }
        jtl.append(result, (late + 500_000) / 1_000_000, event, rows);
    }

    private void noteTarget(@Nullable URL url) {
        if (url != null
                && StringUtils.isNotEmpty(url.getAuthority())
                && !url.getAuthority().equals(lastAuthority)) {
            lastAuthority = url.getAuthority();
            run.recorder().target(url.getProtocol() + "://" + lastAuthority);
        }
    }

    private static long nanos(SampleResult result) {
        return result instanceof Precise precise ? precise.durationNanos() : result.getTime() * 1_000_000;
    }

    private static int steps(SampleResult transaction) {
        String count = StringUtils.substringBetween(transaction.getResponseMessage(), TRANSACTION_MESSAGE, ",");
        return NumberUtils.toInt(count);
    }
}
