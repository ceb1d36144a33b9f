package dev.proofload.system.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.process.Ports;
import dev.proofload.testing.Engine.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MqttFaultsTest {
    private static final int TIMEOUT_MILLIS = 2000;
    /** For a machine that is busy with other work. */
    private static final int SLACK_MILLIS = 3000;

    @ParameterizedTest
    @CsvSource({"0, rate=20", "0, payloadSize=100000", "1, rate=20"})
    void aFrozenBrokerFailsSamplesWithinTheTimeoutAndTheRunEnds(int qos, String load) throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            long[] frozenAt = new long[1];
            Outcome run = MqttRuns.shipped(
                    "mqtt-ramp",
                    1,
                    () -> {
                        broker.freeze();
                        frozenAt[0] = System.currentTimeMillis();
                    },
                    broker.url(),
                    "qos=" + qos,
                    load,
                    "duration=5",
                    "timeout=" + TIMEOUT_MILLIS);
            assertThat(System.currentTimeMillis() - frozenAt[0]).isLessThan(5000 + 2 * TIMEOUT_MILLIS + SLACK_MILLIS);
            assertThat(run.total().path("errors").asInt()).isPositive();
            assertThat(run.summary().path("errorKinds").has("timeout")).isTrue();
            assertThat(run.verdict()).isEqualTo("fail");
        }
    }

    @Test
    void aBrokerThatIsDownIsTriedWithABackOff() throws Exception {
        Outcome run = MqttRuns.shipped("mqtt-ramp", "tcp://127.0.0.1:" + Ports.free(), "duration=2");
        assertThat(run.total().path("errors").asInt()).isBetween(1, 10);
        assertThat(run.summary().path("errorKinds").has("connection-refused")).isTrue();
        assertThat(run.label("Subscribers").path("errors").asInt()).isPositive();
        assertThat(run.verdict()).isEqualTo("fail");
    }

    @Test
    void afterARestartPublishersAndSubscribersAreBack() throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            Outcome run = MqttRuns.shipped(
                    "mqtt-ramp", 1, () -> restart(broker), broker.url(), "qos=1", "rate=100", "loops=700");
            assertThat(run.total().path("errors").asInt()).isBetween(1, 20);
            assertThat(MqttRuns.figure(run, "received")).isGreaterThan(200);
            assertThat(MqttRuns.figure(run, "duplicated")).isZero();
            assertThat(run.findingCodes()).contains("background-failed");
        }
    }

    @Test
    void aFleetReportsHowLongItTookToComeBack() throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            Outcome run = fleet(broker, () -> restart(broker), "duration=7");
            JsonNode fleet = run.summary().path("fleet");
            assertThat(fleet.path("disconnects").asInt()).isEqualTo(50);
            assertThat(fleet.path("recovery").asDouble())
                    .isPositive()
                    .isLessThan(fleet.path("outage").asDouble());
            assertThat(run.label("Reconnect").at("/ok/count").asInt()).isEqualTo(50);
            assertThat(run.verdict()).isEqualTo("fail");
        }
    }

    @Test
    void aFleetWhoseBrokerStaysDownHasNoRecoveryTime() throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            Outcome run = fleet(broker, broker::kill, "duration=4");
            assertThat(run.summary().at("/fleet/recovery").isNull()).isTrue();
            assertThat(run.findingCodes()).contains("fleet-not-back");
        }
    }

    /** Only the first device publishes within the run, so 51 successes mean that all are connected. */
    private static Outcome fleet(Mosquitto broker, Runnable fault, String duration) throws Exception {
        return MqttRuns.shipped(
                "mqtt-fleet",
                51,
                fault,
                broker.url(),
                "devices=50",
                "publishInterval=3600000",
                duration,
                "timeout=3000",
                "keepAlive=60");
    }

    private static void restart(Mosquitto broker) {
        broker.kill();
        broker.start();
    }
}
