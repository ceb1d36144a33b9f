package dev.proofload.load.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.jmeter.ThinkTime;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each shape counts. How true its times are is proved among the system tests. */
class ShapesTest {
    private WebServer server;
    private String ok;

    @BeforeEach
    void startServer() throws IOException {
        server = new WebServer();
        ok = server.slowPage("/ok", 2);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void stepsShareExactlyTheirRequestsAmongUsersWhoKeepTheirConnections() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "shape=steps", "steps=2,5,3", "stepRequests=10,50,7");

        JsonNode batches = run.summary().at("/steps/batches");
        assertThat(batches.findValuesAsText("users")).containsExactly("2", "5", "3");
        assertThat(batches.findValuesAsText("requests")).containsExactly("10", "50", "7");
        assertThat(server.requests()).isEqualTo(67);
        assertThat(server.connections()).isLessThanOrEqualTo(5);
        assertThat(run.console()).contains("ms across all", "KB/s");
    }

    @Test
    void stepsGivenWithoutAShapeMeanThatShape() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "steps=1,2", "stepDuration=0.5");

        assertThat(run.summary().at("/capacity/levels").findValuesAsText("users"))
                .containsExactly("1", "2");
        assertThat(run.summary().at("/run/parameters/shape").asText()).isEqualTo("steps");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shape=steps                                     | needs steps
            shape=steps steps=1,2,3 stepRequests=5,5        | 3 steps but 2 stepRequests
            shape=steps steps=1,x                           | found "x"
            shape=rate                                      | needs a rate
            shape=spike threadCount=5 spikeUsers=5          | above the base
            shape=spike spikeUsers=50 duration=10           | longer than its spikeDuration
            shape=wave                                      | one of ramp, steps, spike, rate, breakpoint
            """)
    void settingsThatDoNotFitAreRefusedBeforeAnyLoad(String settings, String why) throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), settings.split(" "));

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains(why);
        assertThat(server.requests()).isZero();
    }

    @Test
    void aRateStartsEveryArrival() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "shape=rate", "rate=50", "threadCount=5", "loops=10");

        assertThat(run.summary().at("/rate/offered").asInt()).isEqualTo(50).isEqualTo(server.requests());
        assertThat(run.summary().path("seconds").asDouble()).isGreaterThan(0.97);
        assertThat(run.findingCodes()).doesNotContain("load-not-delivered");
    }

    @Test
    void aRateThatTheUsersCannotKeepUpWithDoesNotPass() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Slow", server.slowPage("/slow", 200)))),
                "shape=rate",
                "rate=50",
                "threadCount=1",
                "duration=1");

        assertThat(run.summary().at("/rate/notStarted").asInt()).isEqualTo(50 - server.requests());
        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("load-not-delivered");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theWaitGoesToTheFirstSampleAndItsTransactionsOnly(boolean parent) throws Exception {
        Outcome run = Engine.run(
                plan(users(
                        transaction(
                                "Outer",
                                parent,
                                transaction("Inner", parent, get("First", ok)),
                                get("Second", server.slowPage("/slow", 300))),
                        transaction("Later", parent, get("Third", ok)))),
                "shape=rate",
                "rate=1000",
                "threadCount=1",
                "loops=8");

        assertThat(List.of("First", "Inner", "Outer"))
                .allSatisfy(label ->
                        assertThat(run.label(label).path("max").asDouble()).isGreaterThan(2000));
        assertThat(List.of("Second", "Later", "Third"))
                .allSatisfy(label ->
                        assertThat(run.label(label).path("max").asDouble()).isLessThan(2000));
        assertThat(run.summary().at("/rate/serviceTime/max").asDouble()).isLessThan(2000);
    }

    @Test
    void aSpikeRisesToItsUsersAndComesBack() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Work", ok))), "shape=spike", "threadCount=1", "spikeUsers=4", "spikeDuration=0.5");

        assertThat(run.summary().at("/capacity/levels").findValuesAsText("users"))
                .containsExactly("1", "4");
        assertThat(run.summary().path("spike").has("recovery")).isTrue();
        assertThat(server.connections()).isEqualTo(4);
    }

    @Test
    void aBreakpointSearchPassesAtTheHighestLevelThatHeld() throws Exception {
        Outcome run = breakpoint(node(get("Work", refusesUsersBeyond(5, 503) + "?user=${__threadNum}")));

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.summary().at("/breakpoint/users").asInt()).isEqualTo(5);
        assertThat(run.summary().at("/capacity/errorsBeginAt").asInt()).isEqualTo(6);
    }

    @Test
    void aBreakpointSearchFailsWhenNoLevelHolds() throws Exception {
        Outcome run = breakpoint(node(get("Work", refusesUsersBeyond(0, 503) + "?user=${__threadNum}")));

        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.console()).contains("No load level held");
    }

    @Test
    void wrongAnswersUnderOverloadFailABreakpointSearch() throws Exception {
        Outcome run =
                breakpoint(node(get("Work", refusesUsersBeyond(1, 200) + "?user=${__threadNum}"), bodyContains("ok")));

        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.findingCodes()).contains("wrong-answers");
    }

    @Test
    void aLimitStopsTheRunOnceItHasBeenBrokenForItsTime() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Work", ok))), "threadCount=1", "duration=200", "limits=p50 < 1ms stop after 2s");

        assertThat(run.findingCodes()).contains("stopped-by-limit").doesNotContain("stopped");
        assertThat(run.summary().path("seconds").asDouble()).isBetween(1.8, 100.0);
    }

    @Test
    void aLimitThatHoldsStopsNothing() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Work", ok))), "threadCount=1", "duration=2.5", "limits=errors < 1% stop after 1s");

        assertThat(run.findingCodes()).doesNotContain("stopped-by-limit", "connections-not-kept");
    }

    @Test
    void theWarmUpIsLeftOutOfTheCounts() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "threadCount=1", "duration=3", "warmUp=2");

        assertThat(run.total().path("count").asInt()).isPositive().isLessThan(server.requests());
        assertThat(run.summary().path("seconds").asDouble()).isLessThan(2);
    }

    @Test
    void aServerThatClosesEveryConnectionIsNoted() throws Exception {
        String closing = server.page("/close", 200, exchange -> {
            exchange.getResponseHeaders().add("Connection", "close");
            return "ok";
        });

        assertThat(Engine.run(plan(users(get("Work", closing))), "threadCount=1", "loops=10")
                        .findingCodes())
                .contains("connections-not-kept");
    }

    @Test
    void usersWhoAreDoneBeforeTheOthersStartAreNoted() throws Exception {
        assertThat(Engine.run(plan(users(get("Work", ok))), "threadCount=3", "rampUpPeriod=3")
                        .findingCodes())
                .contains("load-not-reached");
    }

    @Test
    void virtualThreadsWorkOrAreRefusedByTheJavaVersion() throws Exception {
        Outcome run = Engine.run(plan(users(get("Work", ok))), "threadCount=3", "virtualThreads=true");

        assertThat(run.exitStatus()).isEqualTo(Runtime.version().feature() >= 21 ? 0 : 2);
    }

    @ParameterizedTest
    @CsvSource({
        "auto, 25, 100, ours, true",
        "auto, 25, 99, ours, false",
        "auto, 21, 100, ours, false",
        "auto, 25, 100, mixed, false",
        "false, 25, 100, ours, false",
        "true, 21, 1, mixed, true"
    })
    void virtualThreadsAreChosenWhereTheyCostNoMore(String asked, int java, int users, String steps, boolean virtual) {
        TestElement group = Plans.element(new ProofloadThreadGroup(), "Users", "virtualThreads=" + asked);
        HashTree tree = plan(
                Plans.element(new HttpRequestSampler(), "Request"),
                steps.equals("ours") ? Plans.element(new ThinkTime(), "Think") : get("Stock", ok));

        assertThat(LoadFields.areThreadsVirtual(group, tree, users, java)).isEqualTo(virtual);
    }

    private static Outcome breakpoint(Plans.Node sampler) throws Exception {
        return Engine.run(plan(users(sampler)), "shape=breakpoint", "threadCount=20", "stepDuration=0.6");
    }

    private String refusesUsersBeyond(int most, int status) {
        String refusal = server.page("/refused", status, exchange -> "busy");
        return server.page("/gate", 302, exchange -> {
            int user = Integer.parseInt(
                    StringUtils.substringAfter(exchange.getRequestURI().getQuery(), "="));
            exchange.getResponseHeaders().add("Location", user > most ? refusal : ok);
            return "";
        });
    }
}
