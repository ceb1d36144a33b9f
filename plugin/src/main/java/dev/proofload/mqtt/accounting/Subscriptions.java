package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttSharedTopicFilter;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** One session's side of the {@link ExpectedMessages}: what it expects, and what each arrival counts as. One thread at a time. */
public final class Subscriptions {
    private final ExpectedMessages expectedMessages;
    private final Counts counts;
    private final boolean readsProperties;
    /** The session's own under an empty name, and so first; the others under their shared filters. */
    private final SortedMap<String, Recipient> recipients = new TreeMap<>();

    private boolean online;

    public Subscriptions(ExpectedMessages expectedMessages, boolean readsProperties) {
        this.expectedMessages = expectedMessages;
        this.counts = expectedMessages.counts;
        this.readsProperties = readsProperties;
    }

    public void confirmed(MqttTopicFilter filter, int grantedQos) {
        Recipient recipient = recipients.computeIfAbsent(filter.isShared() ? filter.toString() : "", group -> {
            Recipient joined = expectedMessages.join(group, readsProperties);
            joined.changeOnline(online ? 1 : 0);
            return joined;
        });
        MqttTopicFilter plain = filter instanceof MqttSharedTopicFilter shared ? shared.getTopicFilter() : filter;
        expectedMessages.confirm(recipient, plain, grantedQos);
    }

    public void setOnline(boolean now) {
        if (online != now) {
            online = now;
            recipients.values().forEach(recipient -> recipient.changeOnline(now ? 1 : -1));
        }
    }

    public void stopExpecting() {
        own().ifPresent(expectedMessages::stopExpecting);
    }

    public void unsubscribed(MqttTopicFilter filter) {
        own().ifPresent(recipient -> expectedMessages.remove(recipient, filter));
    }

    /** The broker should have kept the session, and with it all that is still awaited. */
    public void sessionForgotten() {
        own().ifPresent(recipient -> recipient.writeOff(null));
    }

    /** The client was away for longer than the broker had promised to wait. */
    public void sessionExpired() {
        recipients.values().stream().filter(recipient -> !recipient.isOnline()).forEach(Recipient::expire);
    }

    public void sessionEnded() {
        setOnline(false);
        recipients.values().forEach(expectedMessages::leave);
        recipients.clear();
    }

    public boolean isEmpty() {
        return recipients.isEmpty();
    }

    public boolean isWaiting() {
        return recipients.values().stream().anyMatch(Recipient::isWaiting);
    }

    /** Counts the message, and gives its latency in microseconds, or -1 when that cannot be known. */
    public long arrived(Mqtt5Publish message) {
        long now = expectedMessages.nowMicros();
        if (message.isRetain()) {
            counts.add(Counts.RETAINED, 1);
            return -1;
        }
        MqttTopic topic = message.getTopic();
        Stamp stamp = Stamp.in(message, message.getPayloadAsBytes());
        if (stamp == null || stamp.tag() != expectedMessages.tag(topic)) {
            boolean counted = stamp == null
                    && recipients.values().stream().anyMatch(recipient -> recipient.unstampedArrived(topic));
            counts.add(counted ? Counts.RECEIVED : Counts.FOREIGN, 1);
            return -1;
        }
        long latency = now - stamp.sentMicros();
        for (Recipient recipient : recipients.values()) {
            PendingMessages.Arrival arrival = recipient.arrived(stamp);
            if (arrival != PendingMessages.Arrival.NOT_OPEN) {
                counts.received.increment();
                counts.latency.recordNanos(latency * 1000);
                if (arrival == PendingMessages.Arrival.REORDERED) {
                    counts.reordered.increment();
                }
                return latency;
            }
        }
        countRepeat(stamp, topic, message.getQos());
        return latency;
    }

    private Optional<Recipient> own() {
        return Optional.ofNullable(recipients.get(""));
    }

    private void countRepeat(Stamp stamp, MqttTopic topic, MqttQos qos) {
        if (recipients.values().stream().noneMatch(recipient -> recipient.expected(stamp, topic))) {
            counts.add(Counts.UNEXPECTED, 1);
        } else if (recipients.values().stream()
                        .flatMap(recipient -> recipient.matching(topic))
                        .count()
                > 1) {
            counts.add(Counts.OVERLAPPING, 1);
        } else {
            counts.duplicated.increment();
            counts.add(Counts.DUPLICATED_EXACT, qos == MqttQos.EXACTLY_ONCE ? 1 : 0);
        }
    }
}
