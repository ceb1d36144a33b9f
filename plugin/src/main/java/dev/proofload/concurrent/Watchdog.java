package dev.proofload.concurrent;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/**
 * Aborts work that is past its deadline. A socket's own timeout starts again with every byte and costs system calls,
 * so one thread looks at everything instead. It ends when nothing is watched. Safe for any thread.
 */
public final class Watchdog {
    private static final long EVERY_NANOS = 40_000_000;
    private static final int EMPTY_ROUNDS = 25;

    private static final Set<Watched> WATCHED = ConcurrentHashMap.newKeySet();
    private static final AtomicBoolean RUNNING = new AtomicBoolean();
    private static final ThreadFactory THREADS = Daemons.named("watchdog");

    /** Work with a deadline. */
    public interface Watched {
        /** Called on the watching thread, so it must not block. */
        void abortIfOverdue();
    }

    private Watchdog() {}

    public static void watch(Watched work) {
        WATCHED.add(work);
        if (!RUNNING.get() && RUNNING.compareAndSet(false, true)) {
            try {
                THREADS.newThread(Watchdog::run).start();
            } catch (OutOfMemoryError noThread) {
                RUNNING.set(false);
                throw noThread;
            }
        }
    }

    public static void forget(Watched work) {
        WATCHED.remove(work);
    }

    private static void run() {
        do {
            for (int empty = 0; empty < EMPTY_ROUNDS; empty = WATCHED.isEmpty() ? empty + 1 : 0) {
                LockSupport.parkNanos(EVERY_NANOS);
                WATCHED.forEach(Watchdog::check);
            }
            RUNNING.set(false);
        } while (!WATCHED.isEmpty() && RUNNING.compareAndSet(false, true));
    }

    private static void check(Watched work) {
        try {
            work.abortIfOverdue();
        } catch (RuntimeException | OutOfMemoryError e) {
            // Every other deadline depends on this thread.
            LoggerFactory.getLogger(Watchdog.class).warn("Overdue work could not be aborted", e);
        }
    }
}
