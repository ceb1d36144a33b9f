package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.run.RunContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Who expects which messages in one run, on one engine. Safe for any thread; a publish takes no shared lock. */
public final class ExpectedMessages {
    /** Some 45 MB. */
    public static final int MOST_OPEN_DELIVERIES = 4_000_000;

    public final Counts counts;
    final PublishLevels windows;
    public final LevelLoss levelLoss;

    private final int runTag;
    private final int mostPages;
    private final long originNanos = System.nanoTime();
    private final Set<Recipient> recipients = ConcurrentHashMap.newKeySet();
    private final Map<String, Recipient> groups = new HashMap<>();
    /** By topic, and those with wildcards under an empty one. */
    private final Map<String, Set<Route>> routes = new ConcurrentHashMap<>();

    private final AtomicInteger version = new AtomicInteger();
    private final AtomicInteger pages = new AtomicInteger();
    private final AtomicInteger publishers = new AtomicInteger();

    public ExpectedMessages(RunContext run, int mostOpenDeliveries) {
        counts = new Counts(run.meters());
        windows = new PublishLevels(run.meters(), run.engineIndex());
        levelLoss = new LevelLoss(run.meters());
        runTag = (run.id() + "/" + run.engineIndex()).hashCode();
        mostPages = mostOpenDeliveries / PendingMessages.PAGE;
        run.meters().poll(windows::intervalEnds);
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

    /** Changes whenever {@link #recipientsOf} may answer differently. */
    int version() {
        return version.get();
    }

    /** Each with the highest QoS that it was granted for the topic. */
    Map<Recipient, Integer> recipientsOf(MqttTopic topic) {
        Map<Recipient, Integer> found = new HashMap<>();
        for (String key : List.of(topic.toString(), "")) {
            for (Route route : routes.getOrDefault(key, Set.of())) {
                if (route.matches(topic)) {
                    found.merge(route.recipient, route.grantedQos, Math::max);
                }
            }
        }
        return found;
    }

    /** A session's own recipient when {@code group} is empty, and otherwise that of a shared subscription. */
    synchronized Recipient join(String group, boolean readsProperties) {
        Recipient recipient = group.isEmpty()
                ? new Recipient(this, false, readsProperties)
                : groups.computeIfAbsent(group, absent -> new Recipient(this, true, readsProperties));
        recipient.changeMembers(1);
        recipients.add(recipient);
        return recipient;
    }

    /** What was on its way to a group may have been on its way to this member, so it is no longer awaited. */
    synchronized void leave(Recipient recipient) {
        if (recipient.changeMembers(-1) > 0) {
            recipient.writeOff(Counts.ABANDONED);
            return;
        }
        stopExpecting(recipient);
        recipients.remove(recipient);
        groups.values().remove(recipient);
        recipient.close();
    }

    synchronized void confirm(Recipient recipient, MqttTopicFilter filter, int grantedQos) {
        for (Route known : recipient.routes()) {
            if (known.filter.equals(filter)) {
                known.grantedQos = recipient.isShared() ? Math.min(known.grantedQos, grantedQos) : grantedQos;
                version.incrementAndGet();
                return;
            }
        }
        Route route = new Route(recipient, filter, grantedQos);
        recipient.routes().add(route);
        routes.computeIfAbsent(key(route), absent -> ConcurrentHashMap.newKeySet())
                .add(route);
        version.incrementAndGet();
        route.openSince(nowMicros());
    }

    /** What is awaited already stays so. */
    synchronized void stopExpecting(Recipient recipient) {
        recipient.routes().forEach(this::close);
    }

    synchronized void remove(Recipient recipient, MqttTopicFilter filter) {
        for (Route route : recipient.routes()) {
            if (route.filter.equals(filter)) {
                close(route);
                recipient.routes().remove(route);
            }
        }
    }

    /** A publisher has gone, so that nothing need be kept of it where nothing of it is open. */
    public void forget(int publisher) {
        recipients.forEach(recipient -> recipient.forgetIfDone(publisher));
    }

    public boolean isWaiting() {
        return recipients.stream().anyMatch(Recipient::isWaiting);
    }

    /** Sessions that are offline are left out, as in {@link #settle}. */
    public LevelLoss.Missing missingIn(int period) {
        LevelLoss.Missing missing = new LevelLoss.Missing();
        recipients.stream().filter(Recipient::isOnline).forEach(recipient -> recipient.countMissing(period, missing));
        return missing;
    }

    /** What a session that is offline has not fetched may well be waiting for it. */
    public void settle() {
        recipients.forEach(recipient -> recipient.writeOff(recipient.isOnline() ? null : Counts.ABANDONED));
    }

    /** False when the expected messages is full, and the caller should give a page back. */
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
