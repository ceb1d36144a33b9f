package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.Delivery;
import dev.proofload.mqtt.client.MqttFailure;

/** Writes MQTT's outcomes into JMeter's results. */
final class Results {
    private Results() {}

    static PreciseResult succeed(PreciseResult result, Acknowledgement answer) {
        result.sampleEnd();
        result.setResponseCode(answer.code());
        result.setResponseMessage(answer.text());
        return result;
    }

    static PreciseResult fail(PreciseResult result, MqttFailure failure) {
        return result.fail(failure.kind(), failure.code(), failure.text());
    }

    static void sending(PreciseResult result, Message message) {
        result.setSamplerData(message.topic().toString());
        result.setSentBytes(message.size());
    }

    static Acknowledgement received(PreciseResult result, Delivery delivery) {
        result.sampleEnd();
        result.setResponseData(delivery.payload());
        result.setResponseHeaders(delivery.headers());
        return new Acknowledgement("0", "PUBLISH");
    }
}
