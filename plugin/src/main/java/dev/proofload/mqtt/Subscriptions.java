package dev.proofload.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttSharedTopicFilter;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** One session's side of the {@link Ledger}: what it expects, and what each arrival counts as. One thread at a time. */
final class Subscriptions {
    private final Ledger ledger;
    private final Counts counts;
    private final boolean readsProperties;
    /** The session's own under an empty name, and so first; the others under their shared filters. */
    private final SortedMap<String, Audience> audiences = new TreeMap<>();

    private boolean online;

    Subscriptions(Ledger ledger, boolean readsProperties) {
        this.ledger = ledger;
        this.counts = ledger.counts;
        this.readsProperties = readsProperties;
    }

    void confirmed(MqttTopicFilter filter, int grantedQos) {
        Audience audience = audiences.computeIfAbsent(filter.isShared() ? filter.toString() : "", group -> {
            Audience joined = ledger.join(group, readsProperties);
            joined.changeOnline(online ? 1 : 0);
            return joined;
        });
        MqttTopicFilter plain = filter instanceof MqttSharedTopicFilter shared ? shared.getTopicFilter() : filter;
        ledger.confirm(audience, plain, grantedQos);
    }

    void setOnline(boolean now) {
        if (online != now) {
            online = now;
            audiences.values().forEach(audience -> audience.changeOnline(now ? 1 : -1));
        }
    }

    void stopExpecting() {
        own().ifPresent(ledger::stopExpecting);
    }

    void unsubscribed(MqttTopicFilter filter) {
        own().ifPresent(audience -> ledger.remove(audience, filter));
    }

    /** The broker should have kept the session, and with it all that is still awaited. */
    void sessionForgotten() {
        own().ifPresent(audience -> audience.writeOff(null));
    }

    /** The client was away for longer than the broker had promised to wait. */
    void sessionExpired() {
        audiences.values().stream().filter(audience -> !audience.isOnline()).forEach(Audience::expire);
    }

    void sessionEnded() {
        setOnline(false);
        audiences.values().forEach(ledger::leave);
        audiences.clear();
    }

    boolean isEmpty() {
        return audiences.isEmpty();
    }

    boolean isWaiting() {
        return audiences.values().stream().anyMatch(Audience::isWaiting);
    }

    /** Counts the message, and gives its latency in microseconds, or -1 when that cannot be known. */
    long arrived(Mqtt5Publish message) {
        long now = ledger.nowMicros();
        if (message.isRetain()) {
            counts.add(Counts.RETAINED, 1);
            return -1;
        }
        MqttTopic topic = message.getTopic();
        Stamp stamp = Stamp.in(message, message.getPayloadAsBytes());
        if (stamp == null || stamp.tag() != ledger.tag(topic)) {
            boolean counted =
                    stamp == null && audiences.values().stream().anyMatch(audience -> audience.unstampedArrived(topic));
            counts.add(counted ? Counts.RECEIVED : Counts.FOREIGN, 1);
            return -1;
        }
        long latency = now - stamp.sentMicros();
        for (Audience audience : audiences.values()) {
            Track.Arrival arrival = audience.arrived(stamp);
            if (arrival != Track.Arrival.NOT_OPEN) {
                counts.received.increment();
                counts.latency.recordNanos(latency * 1000);
                if (arrival == Track.Arrival.REORDERED) {
                    counts.reordered.increment();
                }
                return latency;
            }
        }
        countRepeat(stamp, topic, message.getQos());
        return latency;
    }

    private Optional<Audience> own() {
        return Optional.ofNullable(audiences.get(""));
    }

    private void countRepeat(Stamp stamp, MqttTopic topic, MqttQos qos) {
        if (audiences.values().stream().noneMatch(audience -> audience.expected(stamp, topic))) {
            counts.add(Counts.UNEXPECTED, 1);
        } else if (audiences.values().stream()
                        .flatMap(audience -> audience.matching(topic))
                        .count()
                > 1) {
            counts.add(Counts.OVERLAPPING, 1);
        } else {
            counts.duplicated.increment();
            counts.add(Counts.DUPLICATED_EXACT, qos == MqttQos.EXACTLY_ONCE ? 1 : 0);
        }
    }
}
