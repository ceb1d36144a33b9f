package dev.proofload.system.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.mqtt.jmeter.MqttConnect;
import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttDisconnect;
import dev.proofload.mqtt.jmeter.MqttPublish;
import dev.proofload.mqtt.jmeter.MqttSubscribe;
import dev.proofload.process.Ports;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import org.apache.jorphan.collections.HashTree;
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
    void aClientIdThatChangesWithEachAttemptKeepsTheBackOff() throws Exception {
        Engine.boot();
        HashTree plan = Plans.plan(
                Plans.element(new MqttConnection(), "Broker", "clientId=${__time()}"),
                Plans.users(Plans.element(new MqttPublish(), "Publish")));

        Outcome run = MqttRuns.run(plan, "tcp://127.0.0.1:" + Ports.free(), "duration=2");

        assertThat(run.total().path("errors").asInt()).isBetween(1, 10);
    }

    @Test
    void aBrokerThatForgetsAPersistentSessionLosesWhatItTookForIt() throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            Engine.boot();
            HashTree plan = Plans.plan(
                    Plans.element(new MqttConnection(), "Reader", "clientId=reader", "cleanSession=false"),
                    Plans.element(new MqttConnection(), "Writer", "connection=writer"),
                    Plans.element(new MqttConnection(), "Eraser", "connection=eraser", "clientId=reader"),
                    Plans.users(
                            Plans.element(new MqttSubscribe(), "Subscribe", "filter=kept"),
                            Plans.element(new MqttDisconnect(), "Leave"),
                            Plans.element(new MqttPublish(), "Publish", "connection=writer", "topic=kept"),
                            Plans.element(new MqttConnect(), "Erase the session", "connection=eraser"),
                            Plans.element(new MqttDisconnect(), "Leave too", "connection=eraser"),
                            Plans.element(new MqttConnect(), "Return")));

            Outcome run = MqttRuns.run(plan, broker.url(), "qos=1", "loops=1");

            assertThat(MqttRuns.counts(run)).containsExactly(1, 0, 1, 0, 0);
            assertThat(run.findingCodes()).contains("mqtt-lost");
        }
    }

    @Test
    void devicesThatNeverGotInAreCounted() throws Exception {
        try (Mosquitto broker = new Mosquitto("max_connections 8")) {
            Outcome run = MqttRuns.shipped("mqtt-fleet", broker.url(), "devices=10", "subscribers=0", "duration=2");

            assertThat(run.summary().at("/fleet/notBack").asInt()).isEqualTo(2);
            assertThat(run.findingCodes()).contains("fleet-not-back");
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
