package dev.proofload.mqtt;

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
final class Audience {
    private final Ledger ledger;
    private final boolean shared;
    private final boolean readsProperties;
    private final List<Route> routes = new CopyOnWriteArrayList<>();
    private final Map<Integer, Track> tracks = new ConcurrentHashMap<>();
    private final AtomicLong awaited = new AtomicLong();
    private final AtomicInteger online = new AtomicInteger();
    private final AtomicInteger members = new AtomicInteger();
    private volatile boolean closed;

    // Messages without a stamp can only be counted.
    private long unstampedAwaited;
    private long unstampedOptional;
    private long unstampedQueued;
    private boolean unstampedAllReliable = true;

    Audience(Ledger ledger, boolean shared, boolean readsProperties) {
        this.ledger = ledger;
        this.shared = shared;
        this.readsProperties = readsProperties;
    }

    Track track(int publisher) {
        return tracks.computeIfAbsent(publisher, absent -> new Track(ledger, this));
    }

    void forgetIfDone(int publisher) {
        tracks.computeIfPresent(publisher, (id, track) -> track.isEmpty() ? null : track);
    }

    Track.Arrival arrived(Stamp stamp) {
        Track track = tracks.get(stamp.publisher());
        return track == null ? Track.Arrival.NOT_OPEN : track.arrived(stamp.sequence());
    }

    /** Whether this message, which is no longer open, once was. */
    boolean expected(Stamp stamp, MqttTopic topic) {
        Track track = tracks.get(stamp.publisher());
        return track != null
                && track.remembers(stamp.sequence())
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
            ledger.levelLoss.expectUnstamped();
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
        tracks.values().forEach(track -> track.writeOff(excuse));
        synchronized (this) {
            if (excuse == null) {
                ledger.counts.countLost(unstampedAwaited, unstampedAllReliable);
            } else {
                ledger.counts.add(excuse, unstampedAwaited);
            }
            releaseUnstamped(unstampedAwaited);
        }
    }

    /** The broker was free to drop what it had queued while nobody was online. */
    void expire() {
        tracks.values().forEach(Track::expire);
        synchronized (this) {
            long expired = Math.min(unstampedQueued, unstampedAwaited);
            unstampedQueued = 0;
            ledger.counts.add(Counts.EXPIRED, expired);
            releaseUnstamped(expired);
        }
    }

    void countMissing(int period, LevelLoss.Missing missing) {
        tracks.values().forEach(track -> track.countMissing(period, missing));
    }

    void close() {
        closed = true;
        writeOff(Counts.ABANDONED);
        tracks.values().forEach(Track::clear);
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
