package dev.proofload.system.abuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.system.abuse.HostileServer.Answer;
import dev.proofload.system.abuse.HostileServer.Fault;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a target does, the run ends in time, does not pass on it, and lets go of every connection. */
@Timeout(120)
class HostileTargetsTest {
    private static final int TIMEOUT_MILLIS = 300;
    /** For a machine that is busy with other work. */
    private static final int SLACK_MILLIS = 5000;

    private final List<HostileServer> servers = new ArrayList<>();
    private final WebServer healthy = new WebServer();

    HostileTargetsTest() throws IOException {}

    @AfterEach
    void everyConnectionWasGivenUp() throws IOException {
        try (healthy) {
            await().atMost(Duration.ofSeconds(20))
                    .untilAsserted(() -> assertThat(servers)
                            .extracting(HostileServer::connections)
                            .containsOnly(0));
        } finally {
            for (HostileServer server : servers) {
                server.close();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void http(Fault fault) throws Exception {
        assertEachSampleFailedInTime(run("http-ramp", "url=http://" + serve(fault, Answer.JSON_LIST)), fault);
    }

    @ParameterizedTest
    @EnumSource
    void grpc(Fault fault) throws Exception {
        Outcome run = run("grpc-ramp", "grpcTarget=" + serve(fault, Answer.HTTP_2), "grpcProto=" + storeSchema());

        assertEachSampleFailedInTime(run, fault);
    }

    @ParameterizedTest
    @EnumSource
    void grpcReflection(Fault fault) throws Exception {
        Outcome run = run("grpc-ramp", "grpcTarget=" + serve(fault, Answer.HTTP_2));

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("for its schema");
    }

    @ParameterizedTest
    @EnumSource
    void mqtt(Fault fault) throws Exception {
        Outcome run = run("mqtt-ramp", "mqttUrl=tcp://" + serve(fault, Answer.MQTT), "mqttVersion=3.1.1", "qos=1");

        assertEachSampleFailedInTime(run, fault);
    }

    @Tag("release")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "'url': 'http://SERVER/{id}'",
                "'url': 'http://SERVER/all'",
                "'url': 'SERVER', 'type': 'grpc', 'proto': 'SCHEMA', 'method': 'proto.DatabaseService/ReadAll'"
            })
    void participants(String settings) throws Exception {
        List<String> declared = new ArrayList<>();
        for (Fault fault : Fault.values()) {
            String server = serve(fault, settings.contains("grpc") ? Answer.HTTP_2 : Answer.JSON_LIST);
            declared.add(("{'timeout': " + TIMEOUT_MILLIS + ", " + settings + "}")
                    .replace('\'', '"')
                    .replace("SERVER", server)
                    .replace("SCHEMA", storeSchema().toString()));
        }
        Path file = Files.writeString(Product.scratch("participants").resolve("all.json"), declared.toString());

        Outcome run = run(
                "two-phase-commit",
                "writeUrl=" + healthy.slowPage("/", 0),
                "participants=" + file,
                "tryReaders=false",
                "settle=1",
                "recovery=1");

        assertThat(run.verdict()).as(run.findings()).isEqualTo("inconclusive");
        assertThat(run.findingCodes())
                .as(run.console())
                .filteredOn("participant-unreadable"::equals)
                .hasSameSizeAs(declared);
    }

    @Tag("release")
    @Test
    void monitoredEndpoints() throws Exception {
        List<String> urls = new ArrayList<>();
        for (Fault fault : Fault.values()) {
            urls.add("http://" + serve(fault, Answer.ONE_LINE) + "/metrics");
        }

        Outcome run = run("http-ramp", "url=" + healthy.slowPage("/", 0), "monitor=" + String.join(",", urls));

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.findingCodes()).filteredOn("monitor-gap"::equals).hasSameSizeAs(urls);
    }

    @Tag("release")
    @Test
    void endlessRepliesFitInASmallHeap() throws Exception {
        String write = "http://" + serve(Fault.NEVER_ENDS, Answer.ONE_LINE);
        String listings = "http://" + serve(Fault.NEVER_ENDS, Answer.JSON_LIST) + ",http://"
                + serve(Fault.NEVER_ENDS, Answer.ONE_LINE);

        Finished run = Product.proofload("run", "two-phase-commit", "--smoke", "--heap", "256m")
                .with("-JwriteUrl=" + write, "-JreadUrls=" + listings, "-JthreadCount=1", "-Jloops=1", "-Jtimeout=4000")
                .with("-Jsettle=1", "-Jrecovery=1", "-JtryReaders=false")
                .env("JVM_ARGS", "-XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError")
                .run()
                .assertExit(1);

        assertThat(run.summary().at("/errorKinds/timeout").asInt()).isOne();
        assertThat(run.console()).contains("--heap");
    }

    private String serve(Fault fault, Answer answer) throws IOException {
        HostileServer server = new HostileServer(fault, answer);
        servers.add(server);
        return server.address();
    }

    private static Path storeSchema() {
        return Product.HOME.plans().resolve("data/store.proto");
    }

    private static Outcome run(String plan, String... settings) throws Exception {
        Stream<String> small = Stream.of(
                "proofload.smoke=true", "threadCount=1", "rampUpPeriod=0", "loops=2", "timeout=" + TIMEOUT_MILLIS);
        return Engine.run(
                Product.plan(plan), Stream.concat(small, Stream.of(settings)).toArray(String[]::new));
    }

    private static void assertEachSampleFailedInTime(Outcome run, Fault fault) {
        assertThat(run.verdict()).as(run.findings()).isEqualTo("fail");
        assertThat(run.total().path("errors").asInt()).isEqualTo(2);
        assertThat(run.total().path("max").asDouble()).isLessThan(TIMEOUT_MILLIS + SLACK_MILLIS);
        assertThat(run.summary().path("errorKinds").fieldNames())
                .toIterable()
                .as(run.console())
                .contains(fault == Fault.RESETS ? "connection-reset" : "timeout");
    }
}
