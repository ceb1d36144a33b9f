package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One publisher's side of the {@link ExpectedMessages}: it stamps each message and enters who expects it. One thread at a time. */
public final class Stamper {
    private final ExpectedMessages expectedMessages;
    public final int id;
    private long sequence;
    private @Nullable MqttTopic knownTopic;
    private int knownVersion;
    private List<Target> targets = List.of();

    private record Target(Recipient recipient, int grantedQos, PendingMessages pending) {}

    /** {@code withdraw} is for when the publish fails; any thread may run it, once. */
    public record Entered(ByteBuffer payload, Mqtt5UserProperties properties, Runnable withdraw) {}

    public Stamper(ExpectedMessages expectedMessages) {
        this.expectedMessages = expectedMessages;
        this.id = expectedMessages.newPublisher();
    }

    public Entered enter(Message message) {
        Accounting accounting = message.accounting();
        Stamp stamp = new Stamp(expectedMessages.tag(message.topic()), id, ++sequence, expectedMessages.nowMicros());
        List<Target> expecting = accounting == Accounting.OFF ? List.of() : targetsOf(message.topic());
        int qos = message.qos().getCode();
        for (Target target : expecting) {
            boolean reliable = Math.min(qos, target.grantedQos) > 0;
            // A broker need not keep QoS 0 for a session that is offline.
            boolean awaited = reliable || target.recipient.isOnline();
            if (target.recipient.seesStamp(accounting)) {
                target.pending.expect(sequence, stamp.tag() * 3 + qos, reliable, awaited);
            } else {
                target.recipient.expectUnstamped(reliable, awaited);
            }
        }
        Mqtt5UserProperties properties = accounting == Accounting.PROPERTIES
                ? message.properties()
                        .extend()
                        .add(Stamp.PROPERTY, stamp.text())
                        .build()
                : message.properties();
        ByteBuffer payload = ByteBuffer.wrap(
                accounting == Accounting.PAYLOAD ? stamp.into(message.payload().bytes) : message.payload().bytes);
        return new Entered(payload, properties, () -> withdraw(expecting, stamp, accounting));
    }

    private static void withdraw(List<Target> expecting, Stamp stamp, Accounting accounting) {
        for (Target target : expecting) {
            if (target.recipient.seesStamp(accounting)) {
                target.pending.withdraw(stamp.sequence());
            } else {
                target.recipient.withdrawUnstamped();
            }
        }
    }

    private List<Target> targetsOf(MqttTopic topic) {
        int version = expectedMessages.version();
        if (version != knownVersion || !topic.equals(knownTopic)) {
            knownVersion = version;
            knownTopic = topic;
            targets = expectedMessages.recipientsOf(topic).entrySet().stream()
                    .map(found -> new Target(
                            found.getKey(), found.getValue(), found.getKey().pendingOf(id)))
                    .toList();
        }
        return targets;
    }
}
