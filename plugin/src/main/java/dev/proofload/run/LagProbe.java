package dev.proofload.run;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Measures how late the generator's threads wake: it sleeps briefly, over and over, and records the excess. Whatever
 * delays it, a busy processor or a pause for garbage, is in the users' times too.
 */
final class LagProbe implements Runnable {
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Recorder recorder;
    private final Meters.Timer lag;
    private final Meters.Counter stalledMillis;

    LagProbe(Recorder recorder) {
        this.recorder = recorder;
        this.lag = recorder.meters().timer(GeneratorSection.LAG);
        this.stalledMillis = recorder.meters().counter(GeneratorSection.STALLED_MILLIS);
    }

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // The scheduler is what is being measured.
    public void run() {
        long before = System.nanoTime();
        boolean loaded = false;
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(NAP_NANOS);
            // Linux lets a thread that mostly sleeps jump the queue, which the users' threads have to stand in.
            Thread.yield();
            long now = System.nanoTime();
            long late = Math.max(0, now - before - NAP_NANOS);
            before = now;
            if (loaded) {
                lag.recordNanos(late);
                long millis = TimeUnit.NANOSECONDS.toMillis(late);
                stalledMillis.add(millis >= GeneratorSection.HIGH_LAG_MILLIS ? millis : 0);
            }
            loaded = recorder.users() > 0;
        }
    }
}
