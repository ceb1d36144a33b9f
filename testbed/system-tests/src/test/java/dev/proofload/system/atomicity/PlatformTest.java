package dev.proofload.system.atomicity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.atomicity.jmeter.TwoPhaseConnection;
import dev.proofload.atomicity.jmeter.TwoPhaseProtocolAssertion;
import dev.proofload.atomicity.jmeter.TwoPhaseStep;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped plans against the platform demo, with each of its faults planted in turn. */
class PlatformTest {
    private static final List<String> ANOMALIES =
            List.of("lost", "partial", "abortedVisible", "divergent", "duplicate", "inDoubt");
    private static RunningDemo demo;

    @BeforeAll
    static void start() {
        demo = Demos.start("platform");
    }

    @AfterAll
    static void stop() {
        demo.close();
    }

    @ParameterizedTest
    @CsvSource({
        "none,",
        "refused,",
        "lost,lost",
        "partial,partial",
        "aborted-visible,abortedVisible",
        "divergent,divergent",
        "duplicate,duplicate",
        "in-doubt,inDoubt"
    })
    void twoPhaseCommitCountsEachFaultOfTheCoordinatorExactly(String fault, String anomaly) throws Exception {
        Demos.plant(demo, fault, 5);
        Engine.Outcome run = run("two-phase-commit", "loops=10", "limits=errors < 50%");
        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(anomaly == null ? 0 : 1);
        assertThat(run.summary().at("/atomicity/checked").asInt()).isEqualTo(30);
        ANOMALIES.forEach(
                kind -> assertThat(run.summary().at("/atomicity/" + kind).asInt(-1))
                        .as(kind)
                        .isEqualTo(kind.equals(anomaly) ? 6 : 0));
    }

    @ParameterizedTest
    @CsvSource({
        "none,",
        "prepared-visible, prepared-invisible",
        "commit-dropped, commits-after-yes",
        "abort-ignored, gone-after-abort",
        "commits-twice, repeat-harmless",
        "commits-unprepared, commit-needs-prepare",
        "no-locks, one-winner"
    })
    void eachFaultOfAStoreBreaksItsOwnRuleAndNoOther(String fault, String rule) throws Exception {
        Demos.plant(demo, fault, 2);
        Engine.Outcome run = run("participant", "threadCount=1", "loops=3");
        List<String> broken = new ArrayList<>();
        run.summary().path("participant").fields().forEachRemaining(entry -> {
            if (entry.getValue().path("broken").asInt() > 0) {
                broken.add(entry.getKey());
            }
        });
        assertThat(broken).as(run.findings()).isEqualTo(rule == null ? List.of() : List.of(rule));
        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(rule == null ? 0 : 1);
    }

    @ParameterizedTest
    @CsvSource({"none, 0", "lost, 6"})
    void sensorPipelineFollowsEachReadingIntoBothStores(String fault, int lost) throws Exception {
        Demos.plant(demo, fault, 5);
        Engine.Outcome run = run("sensor-pipeline", "loops=10", "settle=3000");
        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(lost == 0 ? 0 : 1);
        assertThat(run.summary().at("/atomicity/checked").asInt()).isEqualTo(30);
        assertThat(run.summary().at("/atomicity/lost").asInt()).isEqualTo(lost);
        assertThat(run.summary().at("/atomicity/visible/count").asInt()).isPositive();
        assertThat(run.summary().at("/mqtt/received").asInt()).isEqualTo(30);
    }

    @Test
    void sensorPipelineFillsInAndPadsTheReadingOfAFile() throws Exception {
        Demos.plant(demo, "none", 1);
        Path file = Files.writeString(
                Product.scratch("reading").resolve("reading.json"),
                "{\"sensorId\":{user},\"temperature\":{value}}",
                StandardCharsets.UTF_16);
        Engine.Outcome run = run("sensor-pipeline", "loops=2", "payloadFile=" + file, "payloadSize=200");
        assertThat(run.exitStatus()).as(run.findings()).isZero();
        assertThat(run.summary().at("/atomicity/checked").asInt()).isEqualTo(6);
    }

    /** The store refuses a commit that was never prepared with "success": false, under status OK. */
    @ParameterizedTest
    @CsvSource({"TestElement.comments=saved without noWhen, 0", "noWhen=, 1"})
    void aConnectionThatLacksNoWhenKeepsItsRuleAndABlankOneHasNone(String setting, int broken) throws Exception {
        Demos.plant(demo, "none", 1);
        Map<String, String> store = Demos.parameters(demo, "participant");

        Engine.Outcome run = Engine.run(
                Plans.plan(
                        Plans.element(
                                new TwoPhaseConnection(),
                                "Store",
                                setting,
                                "grpcTarget=" + store.get("grpcTarget"),
                                "grpcProto=" + store.get("grpcProto"),
                                "grpcService=proto.DatabaseService",
                                "prepareRequest={\"create_data\": {\"temperature\": \"{value}\"}}",
                                "decisionRequest={\"transaction_id\": \"{transaction}\"}",
                                "readMethod=ReadAll"),
                        Plans.users(
                                Plans.element(new TwoPhaseStep(), "Commit", "step=commit-unprepared"),
                                Plans.element(new TwoPhaseProtocolAssertion(), "Rules"))),
                "threadCount=1",
                "loops=1");

        assertThat(run.summary().at("/participant/commit-needs-prepare/broken").asInt())
                .as(run.findings())
                .isEqualTo(broken);
    }

    @Test
    void prepareCommitAndAbortAreTimedSeparately() throws Exception {
        Demos.plant(demo, "none", 1);
        Engine.Outcome run = run("participant", "loops=2");
        assertThat(Stream.of("Prepare", "Commit", "Abort")
                        .map(label -> run.label(label).at("/ok/count").asInt()))
                .containsExactly(12, 6, 6);
    }

    @Test
    void theCommandFindsAPlantedFaultAndTellsItsStory() {
        Finished run = Product.proofload(
                        "run", "two-phase-commit", "--smoke", "-Jfault=partial", "-Jsettle=100", "-Jrecovery=300")
                .run()
                .assertExit(1);
        assertThat(run.summary().at("/atomicity/partial").asInt()).isOne();
        assertThat(run.console()).contains("store A held it", "store B did not hold it");
    }

    @Test
    @Tag("release")
    void aSweepRunsHttpRampAgainstEachBuild() {
        assertThat(Product.proofload("sweep", "http-ramp", "--smoke", "--vary", "build=direct,rpc,mqtt,2pc")
                        .run()
                        .assertExit(0)
                        .console())
                .contains("direct", "rpc", "mqtt", "2pc");
    }

    private static Engine.Outcome run(String plan, String... more) throws Exception {
        Stream<String> target = Demos.parameters(demo, plan).entrySet().stream().map(Object::toString);
        Stream<String> usual =
                Stream.of("threadCount=3", "rampUpPeriod=0", "settle=100", "recovery=300", "proofload.smoke=true");
        return Engine.run(
                Product.plan(plan),
                Stream.of(target, usual, Stream.of(more)).flatMap(some -> some).toArray(String[]::new));
    }
}
