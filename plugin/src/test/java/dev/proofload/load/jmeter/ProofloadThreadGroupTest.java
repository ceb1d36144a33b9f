package dev.proofload.load.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.pause;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.control.OnceOnlyController;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProofloadThreadGroupTest {
    private WebServer server;
    private String ok;

    @BeforeEach
    void startServer() throws IOException {
        server = new WebServer();
        ok = server.slowPage("/ok", 1);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void usersKeepTheirConnectionsAndRunOnceOnlyStepsOnce() throws Exception {
        Outcome run = Engine.run(
                plan(users(node(element(new OnceOnlyController(), "Once"), get("Log in", ok)), get("Work", ok))),
                "threadCount=3",
                "loops=5");

        assertThat(run.label("Log in").path("count").asInt()).isEqualTo(3);
        assertThat(run.label("Work").path("count").asInt()).isEqualTo(15);
        assertThat(server.connections()).isEqualTo(3);
    }

    @Test
    void usersStartSpreadOverTheRampUp() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "threadCount=4", "rampUpPeriod=2");

        LongStream starts = Files.readAllLines(run.folder().jtl()).stream()
                .skip(1)
                .mapToLong(row -> Long.parseLong(StringUtils.substringBefore(row, ",")));
        assertThat(starts.max().orElseThrow()
                        - run.summary().at("/run/startedAtMillis").asLong())
                .isGreaterThanOrEqualTo(1500);
        assertThat(server.requests()).isEqualTo(4);
    }

    @Test
    void aDurationAloneLoopsUntilItsEnd() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "threadCount=1", "duration=2");

        assertThat(run.total().path("count").asInt()).isGreaterThan(1).isEqualTo(server.requests());
    }

    @Test
    void loopsAloneOutlastTheDefaultDuration() throws Exception {
        TestElement group = element(new ProofloadThreadGroup(), "Users", "defaultDuration=0.01");

        Outcome run = Engine.run(plan(node(group, node(get("Work", ok), pause(20)))), "threadCount=1", "loops=4");

        assertThat(run.total().path("count").asInt()).isEqualTo(4);
    }

    @Test
    void aFailedSampleCanStartTheNextLoop() throws Exception {
        TestElement group = element(new ProofloadThreadGroup(), "Users", "ThreadGroup.on_sample_error=startnextloop");

        Outcome run = Engine.run(
                plan(node(group, get("Broken", server.page("/broken", 500, exchange -> "")), get("Never", ok))),
                "threadCount=1",
                "loops=3");

        assertThat(run.summary().path("labels").fieldNames()).toIterable().containsExactly("Broken");
        assertThat(server.requests()).isEqualTo(3);
    }

    @Test
    void stopEndsPausesAndTheRampAndTheRunDoesNotPass() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Work", ok), node(get("Later", ok), pause(3_600_000)))),
                engine -> {
                    await().until(() -> server.requests() == 1);
                    engine.stopTest(true);
                },
                "threadCount=2",
                "rampUpPeriod=3600");

        assertThat(run.verdict()).isNotEqualTo("pass");
        assertThat(run.findingCodes()).contains("stopped");
    }
}
