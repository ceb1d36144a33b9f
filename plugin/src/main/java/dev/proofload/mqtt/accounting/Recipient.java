package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whoever expects a message once: one session, or all members of a shared subscription. Safe for any thread. */
final class Recipient {
    private final ExpectedMessages expectedMessages;
    private final boolean shared;
    private final boolean readsProperties;
    private final List<Route> routes = new CopyOnWriteArrayList<>();
    private final Map<Integer, PendingMessages> pendingByPublisher = new ConcurrentHashMap<>();
    private final AtomicLong awaited = new AtomicLong();
    private final AtomicInteger online = new AtomicInteger();
    private final AtomicInteger members = new AtomicInteger();
    private volatile boolean closed;

    // Messages without a stamp can only be counted.
    private long unstampedAwaited;
    private long unstampedOptional;
    private long unstampedQueued;
    private boolean unstampedAllReliable = true;

    Recipient(ExpectedMessages expectedMessages, boolean shared, boolean readsProperties) {
        this.expectedMessages = expectedMessages;
        this.shared = shared;
        this.readsProperties = readsProperties;
    }

    PendingMessages pendingOf(int publisher) {
        return pendingByPublisher.computeIfAbsent(publisher, absent -> new PendingMessages(expectedMessages, this));
    }

    void forgetIfDone(int publisher) {
        pendingByPublisher.computeIfPresent(publisher, (id, pending) -> pending.isEmpty() ? null : pending);
    }

    PendingMessages.Arrival arrived(Stamp stamp) {
        PendingMessages pending = pendingByPublisher.get(stamp.publisher());
        return pending == null ? PendingMessages.Arrival.NOT_OPEN : pending.arrived(stamp.sequence());
    }

    /** Whether this message, which is no longer open, once was. */
    boolean expected(Stamp stamp, MqttTopic topic) {
        PendingMessages pending = pendingByPublisher.get(stamp.publisher());
        return pending != null
                && pending.remembers(stamp.sequence())
                && matching(topic).anyMatch(route -> route.wasOpenAt(stamp.sentMicros()));
    }

    Stream<Route> matching(MqttTopic topic) {
        return routes.stream().filter(route -> route.matches(topic));
    }

    synchronized void expectUnstamped(boolean reliable, boolean isAwaited) {
        if (isAwaited && !closed) {
            unstampedAllReliable &= reliable;
            unstampedAwaited++;
            unstampedQueued = isOnline() ? 0 : unstampedQueued + 1;
            expectedMessages.levelLoss.expectUnstamped();
            awaitMore(1);
        } else {
            unstampedOptional++;
        }
    }

    synchronized void withdrawUnstamped() {
        releaseUnstamped(Math.min(1, unstampedAwaited));
    }

    synchronized boolean unstampedArrived(MqttTopic topic) {
        if (unstampedAwaited + unstampedOptional == 0
                || matching(topic).findAny().isEmpty()) {
            return false;
        }
        withdrawUnstamped();
        unstampedOptional--;
        unstampedQueued = Math.min(unstampedQueued, unstampedAwaited);
        return true;
    }

    /** Awaits nothing more. Without an excuse, the name of a counter, all that is missing is lost. */
    void writeOff(@Nullable String excuse) {
        pendingByPublisher.values().forEach(pending -> pending.writeOff(excuse));
        synchronized (this) {
            if (excuse == null) {
                expectedMessages.counts.countLost(unstampedAwaited, unstampedAllReliable);
            } else {
                expectedMessages.counts.add(excuse, unstampedAwaited);
            }
            releaseUnstamped(unstampedAwaited);
        }
    }

    /** The broker was free to drop what it had queued while nobody was online. */
    void expire() {
        pendingByPublisher.values().forEach(PendingMessages::expire);
        synchronized (this) {
            long expired = Math.min(unstampedQueued, unstampedAwaited);
            unstampedQueued = 0;
            expectedMessages.counts.add(Counts.EXPIRED, expired);
            releaseUnstamped(expired);
        }
    }

    void countMissing(int period, LevelLoss.Missing missing) {
        pendingByPublisher.values().forEach(pending -> pending.countMissing(period, missing));
    }

    void close() {
        closed = true;
        writeOff(Counts.ABANDONED);
        pendingByPublisher.values().forEach(PendingMessages::clear);
    }

    void awaitMore(long deliveries) {
        awaited.addAndGet(deliveries);
    }

    boolean isWaiting() {
        return isOnline() && awaited.get() > 0;
    }

    void changeOnline(int change) {
        online.addAndGet(change);
    }

    int changeMembers(int change) {
        return members.addAndGet(change);
    }

    boolean isOnline() {
        return online.get() > 0;
    }

    boolean isClosed() {
        return closed;
    }

    boolean isShared() {
        return shared;
    }

    boolean seesStamp(Accounting accounting) {
        return accounting == Accounting.PAYLOAD || (accounting == Accounting.PROPERTIES && readsProperties);
    }

    List<Route> routes() {
        return routes;
    }

    private void releaseUnstamped(long deliveries) {
        unstampedAwaited -= deliveries;
        unstampedOptional += deliveries;
        awaitMore(-deliveries);
    }
}
