package dev.proofload.mqtt;

import com.hivemq.client.internal.mqtt.datatypes.MqttTopicImpl;
import com.hivemq.client.internal.mqtt.datatypes.MqttUserPropertiesImpl;
import com.hivemq.client.internal.mqtt.message.publish.MqttPublish;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One publisher's side of the {@link Ledger}: it stamps each message and enters who expects it. One thread at a time. */
final class Stamper {
    private final Ledger ledger;
    final int id;
    private long sequence;
    private @Nullable MqttTopic knownTopic;
    private int knownVersion;
    private List<Target> targets = List.of();

    private record Target(Audience audience, int grantedQos, Track track) {}

    /** {@code withdraw} is for when the publish fails; any thread may run it, once. */
    record Entered(MqttPublish packet, Runnable withdraw) {}

    Stamper(Ledger ledger) {
        this.ledger = ledger;
        this.id = ledger.newPublisher();
    }

    Entered enter(Message message, @Nullable MqttTopic responseTopic, @Nullable ByteBuffer correlation) {
        Accounting accounting = message.accounting();
        Stamp stamp = new Stamp(ledger.tag(message.topic()), id, ++sequence, ledger.nowMicros());
        List<Target> expecting = accounting == Accounting.OFF ? List.of() : targetsOf(message.topic());
        int qos = message.qos().getCode();
        for (Target target : expecting) {
            boolean reliable = Math.min(qos, target.grantedQos) > 0;
            // A broker need not keep QoS 0 for a session that is offline.
            boolean awaited = reliable || target.audience.isOnline();
            if (target.audience.seesStamp(accounting)) {
                target.track.expect(sequence, stamp.tag() * 3 + qos, reliable, awaited);
            } else {
                target.audience.expectUnstamped(reliable, awaited);
            }
        }
        Mqtt5UserProperties properties = accounting == Accounting.PROPERTIES
                ? message.properties()
                        .extend()
                        .add(Stamp.PROPERTY, stamp.text())
                        .build()
                : message.properties();
        MqttPublish packet = new MqttPublish(
                (MqttTopicImpl) message.topic(),
                ByteBuffer.wrap(
                        accounting == Accounting.PAYLOAD
                                ? stamp.into(message.payload().bytes)
                                : message.payload().bytes),
                message.qos(),
                message.retain(),
                MqttPublish.NO_MESSAGE_EXPIRY,
                null,
                null,
                (MqttTopicImpl) responseTopic,
                correlation,
                (MqttUserPropertiesImpl) properties,
                null);
        return new Entered(packet, () -> withdraw(expecting, stamp, accounting));
    }

    private static void withdraw(List<Target> expecting, Stamp stamp, Accounting accounting) {
        for (Target target : expecting) {
            if (target.audience.seesStamp(accounting)) {
                target.track.withdraw(stamp.sequence());
            } else {
                target.audience.withdrawUnstamped();
            }
        }
    }

    private List<Target> targetsOf(MqttTopic topic) {
        int version = ledger.version();
        if (version != knownVersion || !topic.equals(knownTopic)) {
            knownVersion = version;
            knownTopic = topic;
            targets = ledger.audiencesOf(topic).entrySet().stream()
                    .map(found -> new Target(
                            found.getKey(), found.getValue(), found.getKey().track(id)))
                    .toList();
        }
        return targets;
    }
}
