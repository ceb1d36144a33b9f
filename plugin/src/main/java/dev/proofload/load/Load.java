package dev.proofload.load;

import java.time.Duration;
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

    private final Ending ending;
    private final long startNanos = System.nanoTime();
    private final long endNanos;
    private final CountDownLatch stopped = new CountDownLatch(1);

    protected Load(Ending ending) {
        this.ending = ending;
        this.endNanos = ending.duration().map(Duration::toNanos).orElse(Long.MAX_VALUE);
    }

    /** Returns when no more users will start. */
    public abstract void drive(Crowd crowd) throws InterruptedException;

    /** May block. Answers {@link #END}, {@link #UNPACED}, or how many nanoseconds late the loop starts. */
    public long nextLoop(int user, long loopsDone) throws InterruptedException {
        return mayLoop(loopsDone) ? UNPACED : END;
    }

    public void stop() {
        stopped.countDown();
    }

    protected final boolean mayLoop(long loopsDone) {
        return !isOver() && loopsDone < ending.loopsPerUser().orElse(Long.MAX_VALUE);
    }

    protected final boolean isOver() {
        return stopped.getCount() == 0 || elapsedNanos() >= endNanos;
    }

    protected final long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    /** Waits until this long after the start, and answers whether the load goes on. */
    protected final boolean sleepUntil(long nanos) throws InterruptedException {
        return nanos < endNanos && !stopped.await(nanos - elapsedNanos(), TimeUnit.NANOSECONDS);
    }
}
