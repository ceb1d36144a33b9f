package dev.proofload.load;

import dev.proofload.results.intervals.LoadStep;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * A load that holds one number of users after another, each as a {@link LoadStep}. A user who is not needed any more leaves
 * at the end of its loop. One lock guards the state, and a user holds it only to begin a loop.
 */
abstract class LevelledLoad extends Load {
    private static final long UNCOUNTED = Long.MAX_VALUE;

    private final String group;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition forUsers = lock.newCondition();
    private final Condition forDriver = lock.newCondition();
    private final BitSet live = new BitSet();
    private final BitSet waiting = new BitSet();
    private final BitSet dismissed = new BitSet();
    private final BitSet retired = new BitSet();
    private int wanted;
    private long loopsLeft;
    private int steps;
    private volatile boolean ended;

    LevelledLoad(EndCondition ending, LoadContext run, String group) {
        super(ending, run);
        this.group = group;
    }

    /** Calls {@link #hold} for each level. */
    abstract void holdLevels(GroupUsers groupUsers) throws InterruptedException;

    @Override
    final void steer(GroupUsers groupUsers) throws InterruptedException {
        try {
            holdLevels(groupUsers);
        } finally {
            ended = true;
            change(() -> wanted = 0);

            run.recorder().leaveSteps(group);
        }
    }

    void levelBegins() {}

    /** A level that is held for a time lasts until this returns. */
    void levelEnds() throws InterruptedException {}

    @Override
    public final boolean hasEnded() {
        return ended;
    }

    /** This engine's part of levels that each hold for a time. */
    static PlannedLoad planned(EndCondition ending, Share share, List<Integer> users, List<Duration> times) {
        long end = ending.duration().map(Duration::toMillis).orElse(Long.MAX_VALUE);
        long millis = 0;
        long userMillis = 0;
        int most = 0;
        for (int level = 0; level < users.size() && millis < end; level++) {
            long held = Math.min(times.get(level).toMillis(), end - millis);
            millis += held;
            userMillis += held * share.of(users.get(level));
            most = Math.max(most, share.of(users.get(level)));
        }
        return new PlannedLoad(most, Duration.ofMillis(millis), userMillis, most * ending.plannedLoops());
    }

    /** Holds this many users for a time. */
    final void hold(GroupUsers groupUsers, int users, Duration time) throws InterruptedException {
        change(() -> loopsLeft = UNCOUNTED);
        if (resize(groupUsers, share.of(users), time)) {
            enter(users);
            levelBegins();
            await(live::isEmpty, time);
            levelEnds();
            leave();
        }
    }

    /** Lets this many users share a number of loops, from when all are ready until the last loop is done. */
    final void share(GroupUsers groupUsers, int users, long loops, Duration longest) throws InterruptedException {
        if (resize(groupUsers, share.of(users), longest) && await(() -> waiting.equals(live), longest)) {
            enter(users);
            change(() -> loopsLeft = share.turnsOf(loops, users));
            await(() -> live.isEmpty() || (loopsLeft == 0 && waiting.equals(live)), longest);
            change(() -> loopsLeft = 0);
            await(() -> waiting.equals(live), longest);
            leave();
        }
    }

    @Override
    public final long nextLoop(int user, long loopsDone) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (user < wanted && mayLoop(loopsDone) && loopsLeft == 0) {
                waiting.set(user);
                forDriver.signal();
                forUsers.awaitNanos(nanosLeft());
            }
            waiting.clear(user);
            dismissed.set(user, user >= wanted);
            if (user >= wanted || !mayLoop(loopsDone)) {
                return END;
            }
            loopsLeft--;
            return UNPACED;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void userEnded(int user) {
        lock.lock();
        try {
            // One who ran all its loops, or died, is not started again.
            retired.set(user, !dismissed.get(user));
            dismissed.clear(user);
            waiting.clear(user);
            live.clear(user);
            forDriver.signal();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void stop() {
        change(super::stop);
    }

    private void enter(int users) throws InterruptedException {
        meetOthers();
        run.recorder().enter(new LoadStep(group, ++steps, users));
    }

    /** An engine that went on alone would add its next level's users to the others' figures for this one. */
    private void leave() throws InterruptedException {
        run.recorder().leaveSteps(group);
        run.recorder().awaitDelivery();
        meetOthers();
    }

    /** Waits, within reason, for surplus users to leave, since they would spoil the lower level's figures. */
    private boolean resize(GroupUsers groupUsers, int users, Duration longestWait) throws InterruptedException {
        change(() -> wanted = users);
        await(() -> live.length() <= users && dismissed.isEmpty(), longestWait);
        for (int user = 0; user < users && !isOver(); user++) {
            if (admit(user)) {
                groupUsers.start(user);
            }
        }
        return !isOver();
    }

    private boolean admit(int user) {
        lock.lock();
        try {
            boolean absent = !live.get(user) && !retired.get(user);
            live.set(user, absent || live.get(user));
            return absent;
        } finally {
            lock.unlock();
        }
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            forUsers.signalAll();
            forDriver.signal();
        } finally {
            lock.unlock();
        }
    }

    /** Answers whether the load goes on, whether or not the condition came true in time. */
    private boolean await(BooleanSupplier condition, Duration longest) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            long left = Math.min(longest.toNanos(), nanosLeft());
            while (left > 0 && !isOver() && !condition.getAsBoolean()) {
                left = forDriver.awaitNanos(left);
            }
            return !isOver();
        } finally {
            lock.unlock();
        }
    }
}
