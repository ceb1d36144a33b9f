package dev.proofload.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Who expects which messages in one run, on one engine. Safe for any thread; a publish takes no shared lock. */
final class Ledger {
    /** Some 45 MB. */
    static final int MOST_OPEN_DELIVERIES = 4_000_000;

    final Counts counts;
    final Rounds rounds;
    final LevelLoss levelLoss;

    private final int runTag;
    private final int mostPages;
    private final long originNanos = System.nanoTime();
    private final Set<Audience> audiences = ConcurrentHashMap.newKeySet();
    private final Map<String, Audience> groups = new HashMap<>();
    /** By topic, and those with wildcards under an empty one. */
    private final Map<String, Set<Route>> routes = new ConcurrentHashMap<>();

    private final AtomicInteger version = new AtomicInteger();
    private final AtomicInteger pages = new AtomicInteger();
    private final AtomicInteger publishers = new AtomicInteger();

    Ledger(Run run, int mostOpenDeliveries) {
        counts = new Counts(run.meters());
        rounds = new Rounds(run.meters(), run.engineIndex());
        levelLoss = new LevelLoss(run.meters());
        runTag = (run.id() + "/" + run.engineIndex()).hashCode();
        mostPages = mostOpenDeliveries / Track.PAGE;
        run.meters().poll(rounds::intervalEnds);
    }

    long nowMicros() {
        return (System.nanoTime() - originNanos) / 1000;
    }

    int tag(MqttTopic topic) {
        return runTag ^ topic.toString().hashCode();
    }

    int newPublisher() {
        return publishers.incrementAndGet() & (Stamp.MOST_PUBLISHERS - 1);
    }

    /** Changes whenever {@link #audiencesOf} may answer differently. */
    int version() {
        return version.get();
    }

    /** Each with the highest QoS that it was granted for the topic. */
    Map<Audience, Integer> audiencesOf(MqttTopic topic) {
        Map<Audience, Integer> found = new HashMap<>();
        for (String key : List.of(topic.toString(), "")) {
            for (Route route : routes.getOrDefault(key, Set.of())) {
                if (route.matches(topic)) {
                    found.merge(route.audience, route.grantedQos, Math::max);
                }
            }
        }
        return found;
    }

    /** A session's own audience when {@code group} is empty, and otherwise that of a shared subscription. */
    synchronized Audience join(String group, boolean readsProperties) {
        Audience audience = group.isEmpty()
                ? new Audience(this, false, readsProperties)
                : groups.computeIfAbsent(group, absent -> new Audience(this, true, readsProperties));
        audience.changeMembers(1);
        audiences.add(audience);
        return audience;
    }

    /** What was on its way to a group may have been on its way to this member, so it is no longer awaited. */
    synchronized void leave(Audience audience) {
        if (audience.changeMembers(-1) > 0) {
            audience.writeOff(Counts.ABANDONED);
            return;
        }
        stopExpecting(audience);
        audiences.remove(audience);
        groups.values().remove(audience);
        audience.close();
    }

    synchronized void confirm(Audience audience, MqttTopicFilter filter, int grantedQos) {
        for (Route known : audience.routes()) {
            if (known.filter.equals(filter)) {
                known.grantedQos = audience.isShared() ? Math.min(known.grantedQos, grantedQos) : grantedQos;
                version.incrementAndGet();
                return;
            }
        }
        Route route = new Route(audience, filter, grantedQos);
        audience.routes().add(route);
        routes.computeIfAbsent(key(route), absent -> ConcurrentHashMap.newKeySet())
                .add(route);
        version.incrementAndGet();
        route.openSince(nowMicros());
    }

    /** What is awaited already stays so. */
    synchronized void stopExpecting(Audience audience) {
        audience.routes().forEach(this::close);
    }

    synchronized void remove(Audience audience, MqttTopicFilter filter) {
        for (Route route : audience.routes()) {
            if (route.filter.equals(filter)) {
                close(route);
                audience.routes().remove(route);
            }
        }
    }

    /** A publisher has gone, so that nothing need be kept of it where nothing of it is open. */
    void forget(int publisher) {
        audiences.forEach(audience -> audience.forgetIfDone(publisher));
    }

    boolean isWaiting() {
        return audiences.stream().anyMatch(Audience::isWaiting);
    }

    /** Sessions that are offline are left out, as in {@link #settle}. */
    LevelLoss.Missing missingIn(int period) {
        LevelLoss.Missing missing = new LevelLoss.Missing();
        audiences.stream().filter(Audience::isOnline).forEach(audience -> audience.countMissing(period, missing));
        return missing;
    }

    /** What a session that is offline has not fetched may well be waiting for it. */
    void settle() {
        audiences.forEach(audience -> audience.writeOff(audience.isOnline() ? null : Counts.ABANDONED));
    }

    /** False when the ledger is full, and the caller should give a page back. */
    boolean takePage() {
        return pages.incrementAndGet() <= mostPages;
    }

    void returnPages(int count) {
        pages.addAndGet(-count);
    }

    private void close(Route route) {
        route.openSince(Long.MAX_VALUE);
        routes.computeIfPresent(key(route), (key, alike) -> {
            alike.remove(route);
            return alike.isEmpty() ? null : alike;
        });
        version.incrementAndGet();
    }

    private static String key(Route route) {
        return route.filter.containsWildcards() ? "" : route.filter.toString();
    }
}
