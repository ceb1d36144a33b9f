package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.proofload.mqtt.accounting.Stamp;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import java.util.StringJoiner;

/**
 * A message that arrived.
 *
 * @param latencyMicros from publish to arrival; negative unless this run stamped it, since no other clock is trusted
 */
public record Delivery(Mqtt5Publish message, long latencyMicros) {

    /** Without its stamp. */
    public byte[] payload() {
        return Stamp.without(message.getPayloadAsBytes());
    }

    /** One {@code name: value} a line, as assertions and extractors know headers. */
    public String headers() {
        StringJoiner lines = new StringJoiner("\n", "", "\n")
                .add("topic: " + message.getTopic())
                .add("qos: " + message.getQos().getCode())
                .add("retain: " + message.isRetain())
                .add("latency: "
                        + Numbers.format(latencyMicros < 0 ? Double.NaN : latencyMicros / 1000.0, Metric.Unit.MILLIS));
        message.getContentType().ifPresent(type -> lines.add("content-type: " + type));
        message.getResponseTopic().ifPresent(topic -> lines.add("response-topic: " + topic));
        message.getUserProperties()
                .asList()
                .forEach(property -> lines.add(property.getName() + ": " + property.getValue()));
        return lines.toString();
    }
}
