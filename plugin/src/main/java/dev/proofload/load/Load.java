package dev.proofload.load;

import dev.proofload.run.EngineGroup;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * One thread group's load in one run. A thread of the group runs {@link #drive}, which starts users, and each user
 * asks {@link #nextLoop} before every loop. Every wait ends with the duration, or at {@link #stop}.
 */
public abstract class Load {
    /** The answer of {@link #nextLoop} that ends the user. */
    public static final long END = -1;
    /** The answer of {@link #nextLoop} for a loop that has no intended start. */
    public static final long UNPACED = -2;

    final LoadContext run;

    /** A shape counts the users of all engines, and starts this engine's, by their positions here. */
    final Share share;

    private final EngineGroup.Gate gate;
    private final long loopsPerUser;
    private final long endNanos;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile long startNanos = System.nanoTime();

    Load(EndCondition ending, LoadContext run) {
        this.run = run;
        this.share = run.share();
        this.gate = run.newGate();
        this.loopsPerUser = ending.loopsPerUser().orElse(Long.MAX_VALUE);
        this.endNanos = ending.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    }

    /** Returns when the shape needs no more steering; users may still be running. */
    public final void drive(GroupUsers groupUsers) throws InterruptedException {
        try (gate) {
            gate.pass(this::isStopped);
            restartClock();
            run.recorder().loadBegins();
            steer(groupUsers);
        }
    }

    abstract void steer(GroupUsers groupUsers) throws InterruptedException;

    /** May block. Answers {@link #END}, {@link #UNPACED}, or how many nanoseconds the loop waited for a free user. */
    public long nextLoop(int user, long loopsDone) throws InterruptedException {
        return mayLoop(loopsDone) ? UNPACED : END;
    }

    /** This much of the user's last loop was the generator's own work, and must not make later loops late. */
    public void generatorTook(int user, long nanos) {}

    /** The user's thread has ended, for whatever reason. */
    public void userEnded(int user) {}

    public void stop() {
        stopped.countDown();
    }

    /** How long until no new sample may start; empty when no duration ends the load. */
    public final Optional<Duration> timeLeft() {
        return endNanos == Long.MAX_VALUE ? Optional.empty() : Optional.of(Duration.ofNanos(nanosLeft()));
    }

    final boolean mayLoop(long loopsDone) {
        return !isOver() && hasLoopsLeft(loopsDone);
    }

    public final boolean hasLoopsLeft(long loopsDone) {
        return loopsDone < loopsPerUser;
    }

    /** Whether a shape that runs out by itself has done so. */
    public boolean hasEnded() {
        return false;
    }

    final boolean isOver() {
        return isStopped() || nanosLeft() <= 0;
    }

    public final boolean isStopped() {
        return stopped.getCount() == 0;
    }

    final long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    final long nanosLeft() {
        return endNanos - elapsedNanos();
    }

    /** Waits until the other engines, if there are any, have come as far. */
    final void meetOthers() throws InterruptedException {
        gate.pass(this::isOver);
    }

    final void restartClock() {
        startNanos = System.nanoTime();
    }

    /** Waits until this long after the start. Answers false, at once, if the load ends before that. */
    final boolean sleepUntil(long nanos) throws InterruptedException {
        return nanos < endNanos && !stopped.await(nanos - elapsedNanos(), TimeUnit.NANOSECONDS);
    }
}
