package dev.proofload.system.mqtt;

import static dev.proofload.testing.NetworkStep.begin;
import static dev.proofload.testing.NetworkStep.end;
import static dev.proofload.testing.NetworkStep.untilFelt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttPublish;
import dev.proofload.mqtt.jmeter.MqttSubscribers;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import dev.proofload.testing.SampleKinds;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Network faults on a user's client. The log of Mosquitto tells which publishes arrived. */
class MqttNetworkFaultsTest {
    private static MqttPublish publish(String name) {
        return Plans.element(new MqttPublish(), name, "topic=t/" + name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "wss"})
    void aPublisherMeetsEachFaultAndGoesOnWhileSubscribersMeetNone(String scheme) throws Exception {
        Path log = Product.scratch("broker-log").resolve("broker.log");
        int secure = Ports.free();
        try (Mosquitto broker = new Mosquitto(
                "log_type all",
                "log_dest stderr",
                "log_dest file " + log,
                "listener " + secure + " 127.0.0.1",
                "certfile " + Certificates.file("server.pem"),
                "keyfile " + Certificates.file("server.key"),
                "protocol websockets",
                "socket_domain ipv4")) {
            SampleKinds samples = new SampleKinds();

            Outcome run = MqttRuns.run(
                    Plans.plan(
                            Plans.element(new MqttConnection(), "Broker"),
                            Plans.element(new MqttSubscribers(), "Subscribers", "filters=t/#"),
                            samples,
                            Plans.users(
                                    publish("before"),
                                    begin("delay 150ms"),
                                    publish("delayed"),
                                    untilFelt("drop-replies"),
                                    publish("dropped"),
                                    untilFelt("blackhole"),
                                    publish("waited"),
                                    untilFelt("blackhole"),
                                    publish("swallowed"),
                                    untilFelt("drop-replies"),
                                    publish("unconnected"),
                                    begin("refuse"),
                                    publish("refused"),
                                    begin("reset"),
                                    publish("reset"),
                                    end(),
                                    publish("after"))),
                    scheme.equals("tcp") ? broker.url() : "wss://localhost:" + secure + "/mqtt",
                    "trustStore=" + Certificates.file("ca.pem"),
                    "qos=1",
                    "loops=1",
                    "timeout=60000");

            assertThat(samples.all)
                    .containsExactly(
                            "before",
                            "delayed",
                            "dropped: connection-reset",
                            "waited",
                            "swallowed: connection-reset",
                            "unconnected: connection-reset",
                            "refused: connection-refused",
                            "reset: connection-reset",
                            "after");
            assertThat(Files.readAllLines(log).stream()
                            .filter(line -> line.contains("Received PUBLISH"))
                            .map(line -> StringUtils.substringBetween(line, "'t/", "'")))
                    .containsExactly("before", "delayed", "dropped", "waited", "after");
            assertThat(run.label("delayed").path("max").asDouble()).isGreaterThan(150);
            assertThat(MqttRuns.counts(run)).containsExactly(4, 5, 0, 0, 0);
            assertThat(run.findingCodes()).doesNotContain("background-failed");
        }
    }
}
