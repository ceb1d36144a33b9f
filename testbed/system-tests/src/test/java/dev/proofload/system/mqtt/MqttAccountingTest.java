package dev.proofload.system.mqtt;

import static dev.proofload.system.mqtt.MqttRuns.counts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttPublish;
import dev.proofload.mqtt.jmeter.MqttSubscribers;
import dev.proofload.system.mqtt.FaultyProxy.Fault;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jmeter.timers.ConstantTimer;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MqttAccountingTest {
    private static Mosquitto broker;

    @BeforeAll
    static void start() throws IOException {
        Engine.boot();
        broker = new Mosquitto();
    }

    @AfterAll
    static void stop() {
        if (broker != null) {
            broker.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, 0, payload", "3.1.1, 1, payload", "3.1.1, 2, payload", "5, 0, properties", "5, 2, payload"})
    void everySubscriberOfAHealthyBrokerGetsEveryMessageOnce(String version, int qos, String accounting)
            throws Exception {
        Outcome run = ramp(
                broker.url(),
                "mqttVersion=" + version,
                "qos=" + qos,
                "accounting=" + accounting,
                "threadCount=3",
                "loops=300",
                "subscribers=2");
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(counts(run)).containsExactly(900, 1800, 0, 0, 0);
        assertThat(run.total().path("count").asInt()).isEqualTo(900);
        assertThat(run.summary().at("/mqtt/latency/count").asInt()).isEqualTo(1800);
        assertThat(run.summary().at("/mqtt/accounting").asText()).isEqualTo(accounting);
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, 0, limit-broken", "5, 1, mqtt-lost"})
    void plantedFaultsAreCountedExactly(String version, int qos, String finding) throws Exception {
        Outcome run = through(
                Map.of(
                        10,
                        Fault.DROP,
                        50,
                        Fault.DROP,
                        200,
                        Fault.DROP,
                        20,
                        Fault.REPEAT,
                        21,
                        Fault.REPEAT,
                        30,
                        Fault.REORDER,
                        60,
                        Fault.REORDER,
                        90,
                        Fault.REORDER,
                        120,
                        Fault.REORDER,
                        150,
                        Fault.DELAY),
                "mqttVersion=" + version,
                "qos=" + qos,
                "loops=200");
        assertThat(counts(run)).containsExactly(200, 197, 3, 2, 4);
        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.findingCodes()).contains(finding, "mqtt-repeated", "mqtt-reordered");
    }

    @Test
    void aDuplicateOfTheLastMessageFailsQos2() throws Exception {
        Outcome run = through(Map.of(20, Fault.REPEAT), "qos=2", "loops=20");
        assertThat(counts(run)).containsExactly(20, 20, 0, 1, 0);
        assertThat(run.findingCodes()).contains("mqtt-duplicated");
        assertThat(run.verdict()).isEqualTo("fail");
    }

    @Test
    void aBrokerThatIsSlowForLongerThanTheTimeoutLosesNothing() throws Exception {
        Map<Integer, Fault> delays = new HashMap<>();
        IntStream.rangeClosed(1, 5).forEach(number -> delays.put(number, Fault.DELAY));
        Outcome run = through(delays, "loops=5");
        assertThat(counts(run)).containsExactly(5, 5, 0, 0, 0);
        assertThat(run.summary().at("/mqtt/latency/min").asDouble()).isGreaterThanOrEqualTo(FaultyProxy.DELAY_MILLIS);
    }

    @Test
    void aLimitOnLossReplacesTheDefaultAndLossIsPutAtItsLevel() throws Exception {
        Outcome run = through(
                Map.of(15, Fault.DROP, 16, Fault.DROP),
                "steps=1,2",
                "stepRequests=10",
                "proofload.limits=mqtt.lost <= 10%");
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        JsonNode levels = run.summary().at("/mqtt/levels");
        assertThat(levels.findValuesAsText("published")).containsExactly("10", "10");
        assertThat(levels.findValuesAsText("lost")).containsExactly("0", "2");
    }

    /** The subscriber and two publishers lose nothing, and a third brings loss. */
    @ParameterizedTest
    @CsvSource({"0, mqtt.lost <= 1%, pass", "1, mqtt.lost <= 90%, fail"})
    void lossSteersABreakpointSearch(int qos, String limit, String verdict) throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(broker.port(), Map.of())) {
            proxy.lossyAbove = 3;
            HashTree plan = Plans.plan(
                    Plans.element(new MqttConnection(), "Broker"),
                    Plans.element(new MqttSubscribers(), "Subscribers", "filters=level"),
                    Plans.users(
                            Plans.element(new MqttPublish(), "Publish", "topic=level"),
                            Plans.element(new ConstantTimer(), "Pace", "ConstantTimer.delay=10")));

            Outcome run = MqttRuns.run(
                    plan,
                    proxy.url(),
                    "qos=" + qos,
                    "shape=breakpoint",
                    "threadCount=3",
                    "stepDuration=1",
                    "timeout=2000",
                    "keepAlive=60",
                    "proofload.limits=" + limit);

            assertThat(run.summary().at("/breakpoint/users").asInt())
                    .as(run.findings())
                    .isEqualTo(2);
            assertThat(run.summary().at("/breakpoint/brokeAt").asInt()).isEqualTo(3);
            assertThat(MqttRuns.figure(run, "lost")).isPositive().isEqualTo(proxy.dropped.get());
            assertThat(run.verdict()).as(run.findings()).isEqualTo(verdict);
        }
    }

    @Test
    void countingOnlyFindsLossAndClaimsNothingElse() throws Exception {
        Outcome run = through(Map.of(3, Fault.DROP), "accounting=count", "payloadSize=1", "qos=1", "loops=10");
        assertThat(counts(run)).containsExactly(10, 9, 1, -1, -1);
        assertThat(run.summary().at("/mqtt/latency/p50").isNull()).isTrue();
        assertThat(run.console()).contains("counting only");
        assertThat(run.verdict()).isEqualTo("fail");
    }

    @Test
    void aSharedSubscriptionExpectsEachMessageOnce() throws Exception {
        Outcome run =
                ramp(broker.url(), "mqttVersion=5", "qos=1", "loops=60", "subscribers=3", "sharedSubscription=true");
        assertThat(counts(run)).containsExactly(60, 60, 0, 0, 0);
    }

    @Test
    void withoutSubscribersTheRunProvesNothing() throws Exception {
        Outcome run = ramp(broker.url(), "subscribers=0", "loops=5");
        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("mqtt-nothing-expected");
    }

    @ParameterizedTest
    @CsvSource({
        "payloadSize=33, payloadSize",
        "topic=a/+/b, topic",
        "mqttUrl=http://127.0.0.1:1, mqttUrl",
        "qos=3, qos",
        "accounting=properties, accounting",
        "payloadFile=absent.json, payloadFile"
    })
    void aBadSettingStopsTheRunAndNamesItsField(String setting, String parameter) throws Exception {
        Outcome run = ramp(broker.url(), setting, "loops=1");
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("(parameter " + parameter + ")");
    }

    private static Outcome ramp(String url, String... settings) throws Exception {
        return MqttRuns.shipped("mqtt-ramp", url, settings);
    }

    private static Outcome through(Map<Integer, Fault> faults, String... settings) throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(broker.port(), faults)) {
            return ramp(
                    proxy.url(),
                    Stream.concat(Stream.of("timeout=4000", "keepAlive=60"), Stream.of(settings))
                            .toArray(String[]::new));
        }
    }

    @Test
    void withAccountingOffNoLimitAsksAboutLoss() throws Exception {
        Outcome run = ramp(broker.url(), "accounting=off", "loops=5");

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
    }

    @Test
    void aBackgroundSubscribersPersistentSessionIsLeftWithoutItsSubscription() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(broker.port(), Map.of())) {
            Outcome run = ramp(proxy.url(), "qos=1", "loops=5", "cleanSession=false");

            assertThat(counts(run)).containsExactly(5, 5, 0, 0, 0);
            assertThat(proxy.unsubscribed).hasValue(1);
        }
    }
}
