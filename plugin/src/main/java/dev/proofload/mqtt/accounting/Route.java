package dev.proofload.mqtt.accounting;

import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import java.util.Set;

/** One confirmed topic filter of a {@link Recipient}. Safe for any thread. */
final class Route {
    final Recipient recipient;
    final MqttTopicFilter filter;
    volatile int grantedQos;

    private final boolean startsWithWildcard;
    private volatile long openSinceMicros = Long.MAX_VALUE;

    Route(Recipient recipient, MqttTopicFilter filter, int grantedQos) {
        this.recipient = recipient;
        this.filter = filter;
        this.grantedQos = grantedQos;
        this.startsWithWildcard = Set.of("#", "+").contains(filter.getLevels().get(0));
    }

    /** MQTT keeps topics such as $SYS from filters that start with a wildcard. */
    boolean matches(MqttTopic topic) {
        return filter.matches(topic) && !(startsWithWildcard && topic.toString().startsWith("$"));
    }

    /** A publisher reads the clock before the routes, so it has seen every route that was open by then. */
    boolean wasOpenAt(long micros) {
        return micros > openSinceMicros;
    }

    void openSince(long micros) {
        openSinceMicros = micros;
    }
}
