package dev.proofload.jmeter.watch;

import dev.proofload.concurrent.Watchdog;
import dev.proofload.jmeter.binding.SharesItsLoad;
import dev.proofload.jmeter.element.SamplerWrapper;
import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.jmeter.internals.JMeterTexts;
import dev.proofload.jmeter.internals.RunningFlags;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.run.Run;
import dev.proofload.run.planned.EarlyEnd;
import dev.proofload.run.planned.GroupMeters.Name;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.jmeter.control.Controller;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContext.TestLogicalAction;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SamplePackage;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;
import org.apache.jmeter.util.BeanShellTestElement;
import org.apache.jmeter.util.ScriptingTestElement;
import org.jspecify.annotations.Nullable;

/**
 * Follows one user, to tell whether it ended as planned, and if not, why. JMeter does not say, so this goes by the last
 * things that the user did. For that user's thread. Each verdict listener in its scope calls, so calls may repeat.
 */
@SuppressWarnings("ReferenceEquality") // Elements and results are told apart by identity.
public final class UserWatch {
    private static final String VARIABLE = "proofload.userWatch";

    /** Clocks of different grain decide when a user's time is up. */
    private static final long SLACK_MILLIS = 20;

    private final Run run;
    private final LoadWatch load;
    private final GroupWatch group;
    private final JMeterContext context;
    private final JMeterThread thread;
    private final JMeterVariables variables;
    private final AbstractThreadGroup ownGroup;
    private final List<PlanStep> steps;
    private final IdentityHashMap<Sampler, Integer> positions;
    private final SampleDeadline deadline = new SampleDeadline(this::plannedEnd);
    private final long startedAt = System.currentTimeMillis();
    private final int plannedLoops;
    private long samples;
    private int loop;
    private @Nullable PlanStep step;
    private int stepLoop;
    private long stepStartedAt;
    private boolean announced;
    private boolean sampling;
    private boolean aborted;
    private boolean stoppedInFlight;
    private @Nullable SampleResult last;
    private @Nullable SampleResult cutOff;
    private @Nullable String failedInLoop;
    private boolean finished;

    private UserWatch(Run run, LoadWatch load, GroupWatch group, JMeterContext context) {
        this.run = run;
        this.load = load;
        this.group = group;
        this.context = context;
        this.thread = context.getThread();
        this.variables = context.getVariables();
        this.ownGroup = (AbstractThreadGroup) thread.getTestTree().getArray()[0];
        this.steps = PlanStep.allIn(thread.getTestTree());
        this.positions = new IdentityHashMap<>(steps.size());
        steps.forEach(each -> positions.put(each.sampler(), positions.size()));
        if (ownGroup.getSamplerController() instanceof LoopController loops) {
            plannedLoops = loops.getLoops();
        } else {
            plannedLoops = ownGroup instanceof OpenModelThreadGroup ? 1 : LoopController.INFINITE_LOOP_COUNT;
        }
    }

    static UserWatch start(Run run, LoadWatch load, GroupWatch group, JMeterContext context) {
        UserWatch user = new UserWatch(run, load, group, context);
        user.variables.putObject(VARIABLE, user);
        return user;
    }

    static Optional<UserWatch> current() {
        JMeterVariables own = JMeterContextService.getContext().getVariables();
        return own != null
                        && own.getObject(VARIABLE) instanceof UserWatch user
                        && user.thread == JMeterContextService.getContext().getThread()
                ? Optional.of(user)
                : Optional.empty();
    }

    public void stepAnnounced() {
        settle();
        announced = true;
        stepLoop = variables.getIteration();
    }

    public void stepStarted(Sampler sampler) {
        announced = false;
        Integer position = positions.get(sampler);
        if (sampling || position == null) {
            return;
        }
        sampling = true;
        step = steps.get(position);
        stepLoop = variables.getIteration();
        group.stepRuns(position);
        if (step.makesSamples()) {
            samples++;
            // Not sooner: a check at the top of a loop may stop the user for a failure in the loop before.
            failedInLoop = loop == variables.getIteration() ? failedInLoop : null;
            loop = variables.getIteration();
        }
        stepStartedAt = System.currentTimeMillis();
        deadline.begin(sampler, stepStartedAt);
    }

    public boolean isInParentTransaction() {
        return step != null && step.inParent();
    }

    public void stepEnded() {
        if (sampling) {
            sampling = false;
            aborted = deadline.end();
            stoppedInFlight = isStopped();
        }
    }

    /** Call before the event is counted, since this may turn its result into a timeout. */
    public void sampleOccurred(SampleEvent event) {
        settle();
        SampleResult result = event.getResult();
        if (!result.isSuccessful()
                && cutOff == null
                && failedInLoop == null
                && !(result instanceof PreciseResult precise && precise.isBackground())) {
            failedInLoop = result.getSampleLabel();
        }
    }

    /** Whether the generator itself made this fail: a sample that it cut off, or a transaction around that one. */
    public boolean isCutOff(SampleResult result, boolean transaction) {
        return cutOff != null && (transaction ? !result.isSuccessful() && failedInLoop == null : result == cutOff);
    }

    /** Whether a script that fails at this moment does so because its user is being cut off. */
    boolean isBeingCutOff(String failure) {
        SampleResult result = context.getPreviousResult();
        return isStopped() && (failure.contains("Interrupted") || (stoppedInFlight && wasCutOff(result)));
    }

    /** JMeter has cleared the context by now. */
    public void finish() {
        if (finished) {
            return;
        }
        finished = true;
        Watchdog.forget(deadline);
        long now = System.currentTimeMillis();
        Controller controller = ownGroup.getSamplerController();
        long loops = controller instanceof PlansItsLoad.User own
                ? own.loopsDone()
                : Math.max(0, variables.getIteration() - (controller.isDone() ? 0 : 1));
        // The controller moves on after a step that was stopped before or in flight, as if it had run.
        boolean abandoned = announced || cutOff != null || abandonedRepeats();
        loops = abandoned ? Math.max(0, stepLoop - 1) : loops;
        if (stopsTest()) {
            load.userStopsTest(failedInLoop != null);
            noteFailure();
        }
        if (!isTimeUp(now) && (abandoned || !hasRunItsLoops(controller, loops)) && !run.isStoppedByFinding()) {
            double byTime = thread.getEndTime() > 0 && !(ownGroup instanceof OpenModelThreadGroup)
                    ? (double) (now - startedAt) / (thread.getEndTime() - startedAt)
                    : 0;
            endedEarly(controller, 1 - Math.max(byTime, plannedLoops > 0 ? (double) loops / plannedLoops : 0));
        }
        group.userEnded(now - startedAt, loops, samples);
        load.userEnded(ownGroup, ownGroup instanceof OpenModelThreadGroup ? Math.max(now, thread.getEndTime()) : now);
    }

    private void endedEarly(Controller controller, double undone) {
        if (RunningFlags.isRunning(thread) && !controller.isDone()) {
            // Only an exception ends a user who was not told to stop, and a data set throws one at the end of its file.
            group.endedEarly(EarlyEnd.DATA_USED_UP, undone);
        } else if (stopsTest() || (load.stoppedAt() > 0 && !stopsItself())) {
            group.endedWithTest(undone);
            if (failedInLoop != null) {
                load.failedNearStop();
            }
        } else if (stopsItself() || step == null || !(step.sampler() instanceof SharesItsLoad)) {
            // The exception is a sampler that only borrows the thread, and ends it when its own load is over.
            group.endedEarly(failedInLoop == null ? EarlyEnd.STOPPED_BY_PLAN : EarlyEnd.FAILURE, undone);
            noteFailure();
        }
    }

    private void noteFailure() {
        if (failedInLoop != null) {
            group.meters().text(Name.FAILED_SAMPLE, failedInLoop);
        }
    }

    /** Looks at the last sample once. Within a parent transaction no listener hears of it, so the next step asks too. */
    private void settle() {
        SampleResult result = context.getPreviousResult();
        if (sampling || result == null || result == last) {
            return;
        }
        last = result;
        if (!aborted && stoppedInFlight && wasCutOff(result)) {
            long waited = System.currentTimeMillis() - stepStartedAt;
            aborted = deadline.isTooLong(waited);
            if (!aborted) {
                cutOff = result;
                samples--;
                group.meters().add(Name.CUT_OFF, 1);
                group.meters().time(Name.CUT_OFF_MILLIS, Duration.ofMillis(waited));
                return;
            }
        }
        if (aborted) {
            SampleDeadline.markTimedOut(result);
        }
        if (!result.isSuccessful() && failedInLoop == null) {
            failedInLoop = result.getSampleLabel();
        }
    }

    /** A page is also cut off with one of its resources, and then keeps its own status. */
    private static boolean wasCutOff(@Nullable SampleResult result) {
        return result != null
                && !result.isSuccessful()
                && (JMeterTexts.saysCutOff(result)
                        || List.of(result.getSubResults()).stream().anyMatch(UserWatch::wasCutOff));
    }

    private boolean isStopped() {
        return !RunningFlags.isRunning(thread)
                || (load.stoppedAt() > 0 && Thread.currentThread().isInterrupted());
    }

    private long plannedEnd() {
        // A tearDown group's users begin after the stop.
        long stop = load.stoppedAt() >= startedAt ? load.stoppedAt() : 0;
        return LongStream.of(thread.getEndTime(), group.overAt(), stop)
                .filter(end -> end > 0)
                .min()
                .orElse(0);
    }

    private boolean isTimeUp(long now) {
        return thread.getEndTime() > 0 && (now >= thread.getEndTime() - SLACK_MILLIS || wouldPausePastTheEnd());
    }

    /** JMeter then ends the user at once. A script before the pause that stops the user looks the same. */
    private boolean wouldPausePastTheEnd() {
        return announced
                && load.stoppedAt() == 0
                && variables.getObject(JMeterThread.PACKAGE_OBJECT) instanceof SamplePackage next
                && !next.getTimers().stream().allMatch(SamplerWrapper.Installer.class::isInstance)
                && !(lastFailed()
                        && next.getPreProcessors().stream()
                                .anyMatch(before -> before instanceof ScriptingTestElement
                                        || before instanceof BeanShellTestElement));
    }

    private boolean hasRunItsLoops(Controller controller, long loops) {
        if (controller instanceof PlansItsLoad.User own) {
            return own.isComplete();
        }
        return plannedLoops >= 0
                ? loops >= plannedLoops
                : !(controller instanceof LoopController) && controller.isDone() && load.stoppedAt() == 0;
    }

    /**
     * A plan may keep all its load in one loop of the group, so that "start next loop" ends the user. In a
     * strict plan every failure starts the next loop, so a user who has run several has only done as planned.
     */
    private boolean abandonedRepeats() {
        return last != null
                && lastFailed()
                && step != null
                && step.repeated()
                && !(stepLoop > 1 && StrictPlan.isStrict(variables))
                && (ownGroup.getOnErrorStartNextLoop()
                        || last.getTestLogicalAction() == TestLogicalAction.START_NEXT_ITERATION_OF_THREAD);
    }

    private boolean stopsTest() {
        return (lastFailed() && (ownGroup.getOnErrorStopTest() || ownGroup.getOnErrorStopTestNow()))
                || (last != null && (last.isStopTest() || last.isStopTestNow()))
                || isAtStopOf(TestAction.TEST);
    }

    private boolean stopsItself() {
        return (lastFailed() && ownGroup.getOnErrorStopThread())
                || (last != null && last.isStopThread())
                || isAtStopOf(TestAction.THREAD);
    }

    private boolean isAtStopOf(int target) {
        return step != null
                && step.sampler() instanceof TestAction action
                && (action.getAction() == TestAction.STOP || action.getAction() == TestAction.STOP_NOW)
                && action.getTarget() == target;
    }

    private boolean lastFailed() {
        return last != null && last != cutOff && !last.isSuccessful();
    }
}
