package dev.proofload.run;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Aborts requests that are overdue. A socket's timeout starts again with every byte, so alone it would let a reply that
 * trickles run for ever. One thread watches all users of a run, which costs a request nothing. Safe for any thread.
 */
public final class Deadlines implements AutoCloseable {
    private static final long EVERY_MILLIS = 100;

    public interface Watched {
        /** Called on the watching thread, so it must not block. */
        void abortIfOverdue();
    }

    private final Set<Watched> watched = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("deadlines"));
    private final Future<?> watching = clock.scheduleWithFixedDelay(
            () -> watched.forEach(Watched::abortIfOverdue), EVERY_MILLIS, EVERY_MILLIS, TimeUnit.MILLISECONDS);

    public static Deadlines of(Run run) {
        return run.resource(Deadlines.class, "", Deadlines::new);
    }

    public void watch(Watched user) {
        watched.add(user);
    }

    public void forget(Watched user) {
        watched.remove(user);
    }

    @Override
    public void close() {
        watching.cancel(false);
        clock.shutdown();
    }
}
