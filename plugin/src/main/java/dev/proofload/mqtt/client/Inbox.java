package dev.proofload.mqtt.client;

import dev.proofload.mqtt.accounting.Counts;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** What has arrived for one user and has not been read, oldest first. The event loop fills it; the user waits on it. */
final class Inbox {
    private static final int MOST_MESSAGES = 1000;
    private static final int MOST_BYTES = 4 << 20;

    private final Counts counts;
    private final Deque<Delivery> unread = new ArrayDeque<>(1);
    private long bytes;
    private Predicate<Delivery> wanted = delivery -> false;
    private CompletableFuture<Delivery> waiting = new CompletableFuture<>();

    Inbox(Counts counts) {
        this.counts = counts;
    }

    synchronized void add(Delivery delivery) {
        if (!waiting.isDone() && wanted.test(delivery) && waiting.complete(delivery)) {
            return;
        }
        unread.add(delivery);
        bytes += size(delivery);
        while (unread.size() > MOST_MESSAGES || (bytes > MOST_BYTES && unread.size() > 1)) {
            bytes -= size(unread.remove());
            counts.add(Counts.UNREAD, 1);
        }
    }

    /** The oldest such message, now or when it comes. */
    synchronized CompletableFuture<Delivery> take(Predicate<Delivery> matches) {
        for (Iterator<Delivery> each = unread.iterator(); each.hasNext(); ) {
            Delivery delivery = each.next();
            if (matches.test(delivery)) {
                each.remove();
                bytes -= size(delivery);
                return CompletableFuture.completedFuture(delivery);
            }
        }
        return next(matches);
    }

    /** The first such message from now on. */
    synchronized CompletableFuture<Delivery> next(Predicate<Delivery> matches) {
        wanted = matches;
        waiting = new CompletableFuture<>();
        return waiting;
    }

    synchronized void failWaiting(MqttFailure loss) {
        waiting.completeExceptionally(loss);
    }

    private static int size(Delivery delivery) {
        return delivery.message().getPayload().map(ByteBuffer::remaining).orElse(0);
    }
}
