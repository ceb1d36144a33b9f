package dev.proofload.system.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.jmeter.MqttConnect;
import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttDisconnect;
import dev.proofload.mqtt.jmeter.MqttPublish;
import dev.proofload.mqtt.jmeter.MqttReceive;
import dev.proofload.mqtt.jmeter.MqttSubscribe;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import org.apache.jmeter.timers.ConstantTimer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an MQTT 5 broker may decide for its clients in CONNACK. */
class MqttOverridesTest {
    private static Mosquitto broker;

    @BeforeAll
    static void start() throws IOException {
        Engine.boot();
        broker = new Mosquitto("max_keepalive 20");
    }

    @AfterAll
    static void stop() {
        if (broker != null) {
            broker.close();
        }
    }

    /** The reader asks for an hour. Its session is erased while it is away, with one message queued. */
    @ParameterizedTest
    @CsvSource({
        "0, 0, payload, 0, 0, pass",
        "1, 1000, payload, 0, 1, pass",
        "1, 1000, count, 0, 1, pass",
        "600, 0, payload, 1, 0, fail"
    })
    void aSessionIsOwedOnlyForAsLongAsTheBrokerGranted(
            int granted, int away, String accounting, int lost, int expired, String verdict) throws Exception {
        try (FaultyProxy proxy = announcing("11%08x".formatted(granted))) {
            String id = "clientId=reader-" + granted + accounting;
            Outcome run = MqttRuns.run(
                    Plans.plan(
                            Plans.element(new MqttConnection(), "Reader", id, "cleanSession=false"),
                            Plans.element(new MqttConnection(), "Writer", "connection=writer"),
                            Plans.element(new MqttConnection(), "Eraser", "connection=eraser", id),
                            Plans.users(
                                    Plans.element(new MqttSubscribe(), "Subscribe", "filter=kept"),
                                    Plans.element(new MqttDisconnect(), "Leave"),
                                    publish(),
                                    Plans.element(new MqttConnect(), "Erase the session", "connection=eraser"),
                                    Plans.element(new MqttDisconnect(), "Leave too", "connection=eraser"),
                                    Plans.node(
                                            Plans.element(new MqttConnect(), "Return"),
                                            Plans.element(new ConstantTimer(), "Away", "ConstantTimer.delay=" + away)),
                                    publish(),
                                    Plans.element(new MqttReceive(), "Receive"))),
                    proxy.url(),
                    "mqttVersion=5",
                    "accounting=" + accounting,
                    "qos=1",
                    "loops=1");

            assertThat(MqttRuns.counts(run)).as(run.findings()).startsWith(2, 1, lost);
            assertThat(MqttRuns.figure(run, "expired")).isEqualTo(expired);
            assertThat(run.findings()).contains("a session expiry of " + granted + " s in place of 3600 s");
            assertThat(run.verdict()).as(run.findings()).isEqualTo(verdict);
        }
    }

    @ParameterizedTest
    @CsvSource({"60, true", "20, false"})
    void aKeepAliveThatTheBrokerReplacedIsNoted(int asked, boolean noted) throws Exception {
        Outcome run = MqttRuns.shipped("mqtt-ramp", broker.url(), "mqttVersion=5", "keepAlive=" + asked, "loops=1");

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.findings().contains("a keep-alive of 20 s in place of " + asked + " s"))
                .isEqualTo(noted);
    }

    @Test
    void aClientIdThatTheBrokerReplacedIsNoted() throws Exception {
        try (FaultyProxy proxy = announcing("12000178")) {
            Outcome run = MqttRuns.shipped("mqtt-ramp", proxy.url(), "mqttVersion=5", "loops=1");

            assertThat(run.findings()).contains("a client id of its own");
            assertThat(MqttRuns.counts(run)).startsWith(1, 1, 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2800, a/+, '162,\"WILDCARD_SUBSCRIPTIONS_NOT_SUPPORTED'",
        "2a00, $share/group/a, '158,SHARED_SUBSCRIPTIONS_NOT_SUPPORTED'",
        "28002a00, a, '1,SUBACK GRANTED_QOS_1'"
    })
    void aKindOfSubscriptionThatTheBrokerLacksFailsWithoutBeingSent(String properties, String filter, String row)
            throws Exception {
        try (FaultyProxy proxy = announcing(properties)) {
            Outcome run = MqttRuns.run(
                    Plans.plan(
                            Plans.element(new MqttConnection(), "Broker"),
                            Plans.users(Plans.element(new MqttSubscribe(), "Subscribe", "filter=" + filter))),
                    proxy.url(),
                    "mqttVersion=5",
                    "qos=1",
                    "loops=1");

            assertThat(MqttRuns.rows(run)).contains("Subscribe," + row);
        }
    }

    private static MqttPublish publish() {
        return Plans.element(new MqttPublish(), "Publish", "connection=writer", "topic=kept");
    }

    private static FaultyProxy announcing(String properties) throws IOException {
        FaultyProxy proxy = new FaultyProxy(broker.port(), Map.of());
        proxy.announces = HexFormat.of().parseHex(properties);
        return proxy;
    }
}
