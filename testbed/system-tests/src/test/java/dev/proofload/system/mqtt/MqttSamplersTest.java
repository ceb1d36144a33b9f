package dev.proofload.system.mqtt;

import static dev.proofload.system.mqtt.MqttRuns.counts;
import static dev.proofload.system.mqtt.MqttRuns.figure;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.jmeter.MqttConnect;
import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttDisconnect;
import dev.proofload.mqtt.jmeter.MqttPublish;
import dev.proofload.mqtt.jmeter.MqttReceive;
import dev.proofload.mqtt.jmeter.MqttRequest;
import dev.proofload.mqtt.jmeter.MqttSubscribe;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jmeter.assertions.ResponseAssertion;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MqttSamplersTest {
    private static final String OTHER = "connection=other";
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
    @CsvSource(
            delimiter = '|',
            value = {"text|{\"a\":\"é\"}|{\"a\":\"é\"}", "text|21.5|21.5", "hex|68 69|hi"})
    void aReceivedPayloadReachesAssertionsWithoutItsStamp(String format, String payload, String body) throws Exception {
        Outcome run = passing(
                List.of(),
                subscribe("t/{run}"),
                publish("t/{run}", "payloadFormat=" + format, "payload=" + payload),
                receive(body));
        assertThat(counts(run)).containsExactly(1, 1, 0, 0, 0);
    }

    @Test
    void aVariableStaysTextInAJsonPayloadOfANewElement() throws Exception {
        String word = "${__P(word)}";
        passing(
                List.of("word=a\"b"),
                subscribe("e/{run}"),
                publish("e/{run}", "escapeVariables=true", "payload={\"u\": {user}, \"w\": \"" + word + "\"}"),
                receive("{\"u\":1,\"w\":\"a\\\"b\"}"),
                publish("e/{run}", "escapeVariables=true", "payload={user} says " + word),
                receive("1 says a\"b"),
                publish("e/{run}", "payload=[\"" + word + "\"]"),
                receive("[\"a\"b\"]"));
    }

    @Test
    void userPropertiesArriveAsHeaders() throws Exception {
        passing(
                List.of("mqttVersion=5"),
                subscribe("p/{run}"),
                publish("p/{run}", "userProperties=unit=celsius\nsite = {user}"),
                node(element(new MqttReceive(), "Receive"), header("unit: celsius\nsite: 1")));
    }

    @Test
    void aRetainedReplayIsCountedApartAndHasNoLatency() throws Exception {
        Outcome run = passing(
                List.of(),
                publish("r/{run}", "retain=true", "payload=kept", "accounting=off"),
                subscribe("r/{run}"),
                node(element(new MqttReceive(), "Receive"), header("retain: true\nlatency: not measured")));
        assertThat(List.of(figure(run, "retained"), figure(run, "received"))).containsExactly(1, 0);
    }

    @Test
    void anAbruptDisconnectPublishesTheWillWhichIsForeign() throws Exception {
        Outcome run = passing(
                List.of(),
                subscribe("gone/{run}"),
                element(new MqttConnect(), "Connect", OTHER),
                element(new MqttDisconnect(), "Vanish", OTHER, "abrupt=true"),
                receive("device 1 is gone"));
        assertThat(figure(run, "foreign")).isEqualTo(1);
        assertThat(run.summary().at("/mqtt/latency/p50").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aPersistentSessionGetsWhatCameWhileItWasAway(String version) throws Exception {
        Outcome run = passing(
                List.of("cleanSession=false", "mqttVersion=" + version),
                subscribe("s/{run}"),
                element(new MqttDisconnect(), "Leave"),
                publish("s/{run}", OTHER, "payload=later"),
                element(new MqttConnect(), "Return"),
                receive("later"));
        assertThat(counts(run)).containsExactly(1, 1, 0, 0, 0);
        assertThat(MqttRuns.rows(run)).contains("session present");
    }

    @Test
    void aCleanSessionExpectsNothingWhileItIsAwayAndCanSubscribeAgain() throws Exception {
        Outcome run = passing(
                List.of(),
                subscribe("c/{run}"),
                element(new MqttDisconnect(), "Leave"),
                publish("c/{run}", OTHER, "payload=missed"),
                subscribe("c/{run}"),
                publish("c/{run}", OTHER, "payload=seen"),
                receive("seen"));
        assertThat(counts(run)).containsExactly(2, 1, 0, 0, 0);
    }

    @Test
    void copiesForOverlappingFiltersAreNoDuplicates() throws Exception {
        Outcome run = passing(
                List.of("mqttVersion=5"),
                subscribe("o/{run}/#"),
                subscribe("o/{run}/+"),
                publish("o/{run}/a", "payload=x"),
                receive("x"),
                receive("x"));
        assertThat(counts(run)).containsExactly(1, 1, 0, 0, 0);
        assertThat(figure(run, "overlapping")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aRequestGetsItsReply(String version) throws Exception {
        passing(
                List.of("mqttVersion=" + version, "loops=3"),
                node(echo("replyContains=ping"), Plans.bodyContains("ping 1")));
    }

    @Test
    void silenceAndAnotherReplyAreFailures() throws Exception {
        Outcome run = run(
                List.of("timeout=2000", "keepAlive=60"),
                echo("replyContains=pong"),
                element(new MqttReceive(), "Receive", "filter=quiet"));
        assertThat(run.summary().at("/errorKinds/timeout").asInt()).isEqualTo(2);
    }

    @Test
    void anUnknownConnectionStopsTheRun() throws Exception {
        Outcome run = run(List.of(), publish("a", "connection=third"));
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("Connection name", "third", "main", "other");
    }

    private static Outcome passing(List<String> settings, Object... steps) throws Exception {
        Outcome run = run(settings, steps);
        assertThat(run.verdict()).as(run.findings() + MqttRuns.rows(run)).isEqualTo("pass");
        return run;
    }

    private static Outcome run(List<String> settings, Object... steps) throws Exception {
        HashTree plan = Plans.plan(
                element(new MqttConnection(), "Main"),
                element(
                        new MqttConnection(),
                        "Other",
                        OTHER,
                        "willTopic=gone/{run}",
                        "willPayload=device {user} is gone"),
                Plans.users(steps));
        return MqttRuns.run(
                plan,
                broker.url(),
                Stream.concat(Stream.of("loops=1", "qos=1"), settings.stream()).toArray(String[]::new));
    }

    private static MqttSubscribe subscribe(String filter) {
        return element(new MqttSubscribe(), "Subscribe", "filter=" + filter);
    }

    private static MqttPublish publish(String topic, String... settings) {
        return element(element(new MqttPublish(), "", "topic=" + topic), "Publish", settings);
    }

    /** The broker itself sends the request back. */
    private static MqttRequest echo(String setting) {
        return element(
                new MqttRequest(), "Request", "topic=e/{run}", "replyTopic=e/{run}", "payload=ping {user}", setting);
    }

    private static Plans.Node receive(String body) {
        ResponseAssertion equal = Plans.bodyContains(body);
        equal.setToEqualsType();
        return node(element(new MqttReceive(), "Receive"), equal);
    }

    private static ResponseAssertion header(String text) {
        ResponseAssertion assertion = Plans.bodyContains(text);
        assertion.setTestFieldResponseHeaders();
        return assertion;
    }

    @Test
    void aMessageIsCheckedAndItsValuesAreKept() throws Exception {
        Outcome run = run(
                List.of(),
                subscribe("kept/{run}"),
                echo("keep=who: regex ping (\\d+)"),
                publish("kept/{run}", "payload={\"who\": ${who}}"),
                element(new MqttReceive(), "Right", "expectJson=$.who: ${who}", "expectHeaders=topic: kept/*"),
                publish("kept/{run}", "payload={\"who\": -1}"),
                element(new MqttReceive(), "Wrong", "expectJson=$.who: ${who}"));

        assertThat(run.total().path("errors").asInt()).isEqualTo(1);
        assertThat(run.label("Wrong").path("errors").asInt()).isEqualTo(1);
        assertThat(run.summary().path("wrong").asInt()).isEqualTo(1);
    }

    @Test
    void aReplyTopicForEachRequestIsSubscribedToOnlyUntilTheNext() throws Exception {
        String own = "each/${__jm__Users__idx}";
        Outcome run = passing(
                List.of("loops=3"),
                element(new MqttRequest(), "Request", "topic=" + own, "replyTopic=" + own),
                publish("each/0", OTHER),
                element(new MqttRequest(), "Barrier", "topic=end/{run}", "replyTopic=end/{run}"));

        assertThat(counts(run))
                .as("only the first loop's publish has a subscriber")
                .endsWith(1, 0, 0, 0);
    }
}
