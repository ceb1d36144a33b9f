package dev.proofload.jmeter.watch;

import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningFlags;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.run.planned.EarlyEnd;
import dev.proofload.run.planned.GroupMeters;
import dev.proofload.run.planned.GroupMeters.Name;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;
import org.jspecify.annotations.Nullable;

/**
 * What one thread group plans and what its users do. The plan is read when the first user comes, since an earlier group
 * may set its properties. Safe for any thread; a user takes the lock only as it starts and ends.
 */
final class GroupWatch {
    /** An arrival that starts later than this after its schedule's end was not delivered. */
    private static final long GRACE_MILLIS = 1000;

    private enum Kind {
        /** It has a time, a number of loops or a shape. */
        ENDS,
        /** Only its data or a stop can end it, so neither cuts it short. */
        ENDLESS,
        /** Another plugin's, whose users each have an end. */
        ENDS_BY_USER,
        /** Another plugin's, which starts and replaces users as it sees fit. */
        UNKNOWN
    }

    private final Run run;
    private final AbstractThreadGroup group;
    private final List<PlanStep> steps;
    private final GroupMeters meters;
    private final AtomicIntegerArray ran;
    private @Nullable Kind kind;
    private long plannedUsers;
    private long started;
    private long live;
    private long firstStart;
    private long lastEnd;
    private long stoppedWithTest;
    private double undoneWithTest;
    private volatile long overAt;

    GroupWatch(Run run, AbstractThreadGroup group, List<PlanStep> steps, GroupMeters meters) {
        this.run = run;
        this.group = group;
        this.steps = steps;
        this.meters = meters;
        this.ran = new AtomicIntegerArray(steps.size());
    }

    @SuppressWarnings("ReferenceEquality") // Groups with equal settings are equal.
    boolean is(AbstractThreadGroup other) {
        return group == other;
    }

    GroupMeters meters() {
        return meters;
    }

    /** Answers whether the user will run: JMeter also starts those who were stopped while they waited for their turn. */
    synchronized boolean admit(JMeterThread user, long earlierGroupsEnded) {
        long now = System.currentTimeMillis();
        if (kind == null) {
            firstStart = now;
            kind = readPlan(user, earlierGroupsEnded);
        }
        if (kind == Kind.ENDS_BY_USER) {
            plannedUsers++;
            long millis = Math.max(0, user.getEndTime() - Math.max(now, user.getStartTime()));
            meters.planned(new PlannedLoad(1, Duration.ofMillis(user.getEndTime() - firstStart), millis, 0));
        }
        if (!RunningFlags.isRunning(user)) {
            return false;
        }
        live++;
        if (!(group instanceof OpenModelThreadGroup) || now < user.getEndTime() + GRACE_MILLIS) {
            started++;
        }
        return true;
    }

    void stepRuns(int position) {
        if (position < ran.length() && ran.get(position) == 0) {
            ran.set(position, 1);
        }
    }

    synchronized void userEnded(long millis, long loops, long samples) {
        live--;
        lastEnd = System.currentTimeMillis();
        meters.add(Name.USER_MILLIS, millis);
        meters.add(Name.LOOPS, loops);
        meters.add(Name.SAMPLES, samples);
    }

    /** Why the test was stopped is known only when all its users have ended. */
    synchronized void endedWithTest(double undone) {
        stoppedWithTest++;
        undoneWithTest += undone;
    }

    synchronized void endedEarly(EarlyEnd reason, double undone) {
        if (kind != Kind.UNKNOWN && (kind != Kind.ENDLESS || reason.followsFailure())) {
            meters.endedEarly(reason, 1, undone);
        }
    }

    /** When a shape that has no duration was first seen to have run out, or 0. */
    long overAt() {
        return overAt;
    }

    /** Call now and then. Once stopped, JMeter 5.6.3's Open Model group would wait for ever for its idle threads. */
    synchronized void look(boolean testStopped) {
        if (overAt == 0 && group instanceof PlansItsLoad shaped && shaped.isOver()) {
            overAt = System.currentTimeMillis();
        }
        if (testStopped && live == 0 && group instanceof OpenModelThreadGroup && !group.verifyThreadsStopped()) {
            group.tellThreadsToStop();
        }
    }

    /** Answers whether a stop of the test kept the group from its planned end. Call when all users have ended. */
    synchronized boolean conclude(boolean testStopped, Optional<EarlyEnd> whyStopped) {
        boolean explained = run.isStoppedByFinding();
        boolean skipped = started == 0 && testStopped && group instanceof PostThreadGroup;
        if (kind == null) {
            kind = explained || skipped ? Kind.UNKNOWN : readPlan(null, 0);
        }
        meters.text(Name.TITLE, StartValues.name(group));
        meters.add(Name.ENGINES, 1);
        meters.add(Name.EXPECTED, explained || skipped ? 0 : 1);
        meters.add(Name.USERS, started);
        meters.time(Name.MILLIS, Duration.ofMillis(Math.max(0, lastEnd - firstStart)));
        if (explained) {
            return false;
        }
        for (int position = 0; position < steps.size(); position++) {
            if (ran.get(position) == 0 && steps.get(position).makesSamples()) {
                meters.neverRan(position, StartValues.name(steps.get(position).sampler()));
            }
        }
        long missing = Math.max(0, plannedUsers - started);
        if (!testStopped) {
            meters.add(Name.ARRIVALS_NOT_STARTED, group instanceof OpenModelThreadGroup ? missing : 0);
            return false;
        }
        whyStopped
                .filter(reason -> kind != Kind.ENDLESS || reason.followsFailure())
                .ifPresent(reason -> meters.endedEarly(reason, stoppedWithTest + missing, undoneWithTest + missing));
        return kind != Kind.ENDLESS && stoppedWithTest + missing > 0;
    }

    private Kind readPlan(@Nullable JMeterThread firstUser, long earlierGroupsEnded) {
        try {
            if (group instanceof PlansItsLoad shaped) {
                plan(shaped.planned());
                return Kind.ENDS;
            }
            if (group instanceof OpenModelThreadGroup open) {
                readSchedule(new OpenModel(open), firstUser, earlierGroupsEnded);
                return Kind.ENDS;
            }
            if (StockSettings.isClassic(group)) {
                return readClassic((ThreadGroup) group);
            }
        } catch (BadInputException e) {
            run.refuse(e);
            return Kind.UNKNOWN;
        }
        // The Concurrency and Arrivals groups of jmeter-plugins.org.
        switchedOff(group.getPropertyAsString("TargetLevel").equals("0"));
        return firstUser != null && firstUser.getEndTime() > 0 ? Kind.ENDS_BY_USER : Kind.UNKNOWN;
    }

    private Kind readClassic(ThreadGroup classic) {
        StockSettings.check(classic, any -> true);
        int loops = classic.getSamplerController().getPropertyAsInt(LoopController.LOOPS, 1);
        int users = classic.getPropertyAsInt(AbstractThreadGroup.NUM_THREADS);
        switchedOff(users == 0 || loops == 0);
        Duration length = Duration.ofSeconds(classic.getScheduler() ? classic.getDuration() : 0);
        Duration rampUp = Duration.ofSeconds(classic.getRampUp());
        plan(PlannedLoad.ofRamp(classic.getNumThreads(), Share.WHOLE, rampUp, length, Math.max(0, loops)));
        if (!length.isZero() && users > 1 && length.toMillis() * users < 0.9 * rampUp.toMillis() * (users - 1)) {
            run.report(Finding.note(
                    "load-not-reached",
                    "\"" + StartValues.name(group) + "\" ends after " + length.toSeconds() + " s, but takes "
                            + rampUp.toSeconds() + " s to start its " + users + " users. Raise its duration, or"
                            + " shorten its ramp-up."));
        }
        return loops < 0 && length.isZero() ? Kind.ENDLESS : Kind.ENDS;
    }

    private void readSchedule(OpenModel schedule, @Nullable JMeterThread firstUser, long earlierGroupsEnded) {
        plan(schedule.planned());
        switchedOff(plannedUsers == 0);
        if (firstUser != null) {
            long scheduleBegan = firstUser.getEndTime() - schedule.length().toMillis();
            Duration late = Duration.ofMillis(Math.max(0, earlierGroupsEnded - scheduleBegan));
            meters.add(Name.ARRIVALS_OVERDUE, schedule.arrivalsBy(late));
            meters.time(Name.OVERDUE_MILLIS, late.minus(schedule.beforeArrivals()));
        }
    }

    private void plan(PlannedLoad load) {
        plannedUsers = load.users();
        meters.planned(load);
    }

    private void switchedOff(boolean off) {
        meters.add(Name.SWITCHED_OFF, off ? 1 : 0);
    }
}
