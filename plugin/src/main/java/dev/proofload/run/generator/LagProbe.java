package dev.proofload.run.generator;

import dev.proofload.run.recorder.Meters;
import dev.proofload.run.recorder.Recorder;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Measures how late the generator's threads wake: it sleeps briefly, over and over, and records the excess. Whatever
 * delays it, a busy processor or a pause for garbage, is in the users' times too.
 */
final class LagProbe implements Runnable {
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(GeneratorSection.HIGH_LAG_MILLIS);

    private final Recorder recorder;
    private final Meters.Timer lag;
    private final Meters.Counter stalledMillis;
    private volatile long dueNanos = System.nanoTime() + NAP_NANOS;
    private volatile Pause lastPause = new Pause(dueNanos, dueNanos);

    /** A time in which this probe was due, and did not run. */
    private record Pause(long from, long to) {
        long nanos() {
            return to - from;
        }

        /** Threads take a while to catch up, and the longer after a long pause. */
        boolean isRecent(long now) {
            return now - to < nanos();
        }
    }

    LagProbe(Recorder recorder) {
        this.recorder = recorder;
        this.lag = recorder.meters().timer(GeneratorSection.LAG);
        this.stalledMillis = recorder.meters().counter(GeneratorSection.STALLED_MILLIS);
    }

    /** See {@link GeneratorWatch#pausedWithinLast}. The caller may well have woken before this probe. */
    long pausedWithinLast(long nanos) {
        long due = dueNanos;
        long now = System.nanoTime();
        Pause pause = longerRecent(due, now);
        return pause.isRecent(now) ? Math.max(0, Math.min(pause.nanos(), nanos - (now - pause.to()))) : 0;
    }

    private Pause longerRecent(long due, long now) {
        Pause last = lastPause;
        boolean longer = now - due >= Math.max(SHORTEST_PAUSE_NANOS, last.isRecent(now) ? last.nanos() : 0);
        return longer ? new Pause(due, now) : last;
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // The scheduler is what is being measured.
    public void run() {
        boolean loaded = false;
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(NAP_NANOS);
            // Linux lets a thread that mostly sleeps jump the queue, which the users' threads have to stand in.
            Thread.yield();
            long now = System.nanoTime();
            long late = Math.max(0, now - dueNanos);
            lastPause = longerRecent(dueNanos, now);
            dueNanos = now + NAP_NANOS;
            if (loaded) {
                lag.recordNanos(late);
                long millis = TimeUnit.NANOSECONDS.toMillis(late);
                stalledMillis.add(millis >= GeneratorSection.HIGH_LAG_MILLIS ? millis : 0);
            }
            loaded = recorder.users() > 0;
        }
    }
}
