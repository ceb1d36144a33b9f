package dev.proofload.jmeter.watch;

import dev.proofload.concurrent.Watchdog;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.Hooks;
import dev.proofload.jmeter.internals.RunningFlags;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.run.planned.EarlyEnd;
import dev.proofload.run.planned.GroupMeters;
import dev.proofload.settings.BadInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.jspecify.annotations.Nullable;

/**
 * Follows every thread group of a run, and finds out who stopped the test if somebody did. It records figures, which
 * {@link dev.proofload.run.planned.LoadSection} judges once those of all engines are together. Safe for any thread.
 */
public final class LoadWatch implements Watchdog.Watched {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(5);
    private static final Pattern STOPS_THE_TEST = Pattern.compile("(?i)stopTest|askThreadsToStop|stopEngine");

    private static final Finding STOPPED =
            Finding.inconclusive("stopped", "The run was stopped before its planned end.");

    private final Run run;
    private final RunningPlan plan;
    private final @Nullable StandardJMeterEngine engine;
    private final List<GroupWatch> groups = new ArrayList<>();
    private final boolean serialized;
    private final AtomicLong earlierGroupsEnded = new AtomicLong();
    private volatile long stoppedAt;
    private volatile boolean stoppedByPlan;
    private volatile boolean stoppedByFailure;
    private volatile boolean failureNearStop;

    private LoadWatch(Run run, RunningPlan plan, @Nullable StandardJMeterEngine engine) {
        this.run = run;
        this.plan = plan;
        this.engine = engine;
        this.serialized = plan.isSerialized();
    }

    /** Call on the engine's thread, as the listener starts. */
    @SuppressWarnings("ReferenceEquality")
    public static LoadWatch start(Run run, TestElement listener) {
        RunningPlan plan = RunningPlan.current();
        List<? extends TestElement> listeners = plan.all(listener.getClass());
        if (!RunningFlags.areReadable() || listeners.stream().noneMatch(found -> found == listener)) {
            if (!run.isStopping()) {
                // JMeter forgets an engine once it is stopped.
                run.report(
                        plan.runBy().isEmpty()
                                ? STOPPED
                                : Hooks.failed(
                                        "the plan and its users in JMeter's engine",
                                        "Use JMeter 5.6.3, and one engine at a time in a JVM."));
            }
            return new LoadWatch(run, plan, null);
        }
        LoadWatch watch = new LoadWatch(run, plan, plan.runBy().orElseThrow());
        try {
            StockSettings.checkAtStart(plan);
        } catch (BadInputException e) {
            run.refuse(e);
        }
        if (run.isRefused()) {
            watch.awaitStop();
        }
        watch.follow(listeners);
        Watchdog.watch(watch);
        run.onEnd(Run.Stage.CLOSE, () -> Watchdog.forget(watch));
        run.onEnd(Run.Stage.DRAIN, watch::conclude);
        return watch;
    }

    /** Empty for a user who is stopped before it begins, or whose group is not known. Call on the user's thread. */
    public Optional<UserWatch> userStarts() {
        JMeterContext context = JMeterContextService.getContext();
        return UserWatch.current()
                .or(() -> groups.stream()
                        .filter(group -> group.is(context.getThreadGroup()))
                        .findFirst()
                        .filter(group -> group.admit(context.getThread(), earlierGroupsEnded.get()))
                        .map(group -> UserWatch.start(run, this, group, context)));
    }

    void userEnded(AbstractThreadGroup group, long groupLastsUntil) {
        if (serialized || group instanceof SetupThreadGroup) {
            earlierGroupsEnded.accumulateAndGet(groupLastsUntil, Math::max);
        }
    }

    /** When the test was first seen to be stopped, or 0. It stays so while tearDown groups run. */
    long stoppedAt() {
        if (stoppedAt == 0 && engine != null && !RunningFlags.isRunning(engine)) {
            stoppedAt = System.currentTimeMillis();
        }
        return stoppedAt;
    }

    /** A user was seen to stop the test. */
    void userStopsTest(boolean afterFailure) {
        if (afterFailure) {
            stoppedByFailure = true;
        } else {
            stoppedByPlan = true;
        }
    }

    /** A user's loop had a failure when the test was stopped, which a script may have acted on. */
    void failedNearStop() {
        failureNearStop = true;
    }

    @Override
    public void abortIfOverdue() {
        boolean stopped = stoppedAt() > 0;
        groups.forEach(group -> group.look(stopped));
    }

    @SuppressWarnings("ReferenceEquality")
    private void follow(List<? extends TestElement> listeners) {
        List<AbstractThreadGroup> heard = Stream.concat(
                        listeners.stream()
                                .flatMap(listener -> plan.inScopeOf(listener, AbstractThreadGroup.class).stream()),
                        plan.groupsOf(listeners).stream())
                .toList();
        for (AbstractThreadGroup group : plan.all(AbstractThreadGroup.class)) {
            List<PlanStep> steps = PlanStep.allIn(plan.childrenOf(group));
            if (steps.isEmpty()) {
                continue;
            }
            if (heard.stream().anyMatch(other -> other == group)) {
                groups.add(new GroupWatch(run, group, steps, new GroupMeters(run, groups.size())));
            } else {
                run.report(Finding.note(
                        "group-not-judged",
                        "The verdict leaves out \"" + StartValues.name(group) + "\", which has no Proofload Verdict in"
                                + " its scope. Put one directly under the Test Plan."));
            }
        }
    }

    /** The engine stops on another thread. A group that it started meanwhile might throw, and the run would never end. */
    private void awaitStop() {
        long deadline = System.nanoTime() + LONGEST_STOP.toNanos();
        while (stoppedAt() == 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    private void conclude() {
        // The engine stops on another thread, which may not have got to it when the last user has ended.
        boolean stopped = stoppedAt() > 0 || stoppedByFailure || stoppedByPlan;
        Optional<EarlyEnd> reason = stopped ? whyStopped() : Optional.empty();
        boolean cutShort = false;
        for (GroupWatch group : groups) {
            cutShort |= group.conclude(stopped, reason);
        }
        if (cutShort && reason.isEmpty()) {
            run.report(STOPPED);
        }
    }

    /** Empty for a stop from outside. A script that calls the engine leaves no other sign than its text. */
    private Optional<EarlyEnd> whyStopped() {
        boolean byScript = !stoppedByPlan
                && plan.all(TestElement.class).stream()
                        .anyMatch(element -> STOPS_THE_TEST
                                .matcher(StartValues.raw(element.getProperty("script")))
                                .find());
        if (stoppedByFailure || (byScript && failureNearStop)) {
            return Optional.of(EarlyEnd.TEST_STOPPED_BY_FAILURE);
        }
        return stoppedByPlan || byScript ? Optional.of(EarlyEnd.TEST_STOPPED_BY_PLAN) : Optional.empty();
    }
}
