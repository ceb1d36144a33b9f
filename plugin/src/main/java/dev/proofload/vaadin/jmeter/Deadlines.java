package dev.proofload.vaadin.jmeter;

import dev.proofload.run.Daemons;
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
final class Deadlines implements AutoCloseable {
    private static final long EVERY_MILLIS = 100;

    private final Set<JMeterTransport> watched = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("deadlines"));
    private final Future<?> watching = clock.scheduleWithFixedDelay(
            () -> watched.forEach(JMeterTransport::abortIfOverdue), EVERY_MILLIS, EVERY_MILLIS, TimeUnit.MILLISECONDS);

    void watch(JMeterTransport transport) {
        watched.add(transport);
    }

    void forget(JMeterTransport transport) {
        watched.remove(transport);
    }

    @Override
    public void close() {
        watching.cancel(false);
        clock.shutdown();
    }
}
