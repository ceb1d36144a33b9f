package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.classic;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.flowControl;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.onlyIf;
import static dev.proofload.testing.Plans.openModel;
import static dev.proofload.testing.Plans.pause;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.planWithoutVerdict;
import static dev.proofload.testing.Plans.repeat;
import static dev.proofload.testing.Plans.rows;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans.Node;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannedLoadTest {
    @AutoClose
    private final WebServer server = new WebServer();

    private final String ok = server.page("/ok", 200, exchange -> "ok");

    PlannedLoadTest() throws IOException {}

    @ParameterizedTest
    @CsvSource({
        "classic,stopthread",
        "classic,stoptest",
        "ramp,stopthread",
        "ramp,stoptestnow",
        "steps,stopthread",
        "spike,stoptest",
        "rate,stopthread",
        "open,stoptest"
    })
    void usersWhoQuitOnAnExcusedErrorLeaveTheRunInconclusive(String kind, String onError) throws Exception {
        Object request = get("Search", server.failingPage("/search", number -> number > 20));
        Node group = switch (kind) {
            case "classic" -> classic("Users", "num_threads=2 duration=600", request);
            case "open" -> openModel("rate(100/sec) even_arrivals(10 min)", request);
            default -> users(request);
        };
        group.element().setProperty("ThreadGroup.on_sample_error", onError);

        Outcome run = Engine.run(
                plan(group),
                "shape=" + (kind.matches("classic|open") ? "ramp" : kind),
                "threadCount=2",
                "duration=600",
                "steps=2,4",
                "stepDuration=300",
                "spikeUsers=4",
                "rate=200",
                "limits=errors < 99%");

        assertThat(run.verdict()).as(run.console()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("load-cut-short").doesNotContain("stopped");
        assertThat(run.findings()).contains("failed sample", "\"Search\"");
    }

    @Test
    void startingTheNextLoopEndsAUserWhoseLoadIsAllInOneLoop() throws Exception {
        Outcome run = Engine.run(
                plan(classic(
                        "Users",
                        "num_threads=1 loops=1 on_sample_error=startnextloop",
                        repeat(1000, get("Search", server.failingPage("/search", number -> number == 10))))),
                "limits=errors < 50%");

        assertThat(run.findingCodes()).contains("load-cut-short");
    }

    @Test
    void aUserWhoQuitsNearItsEndIsOnlyNoted() throws Exception {
        Outcome run = Engine.run(
                plan(classic(
                        "Users",
                        "num_threads=1 loops=20 on_sample_error=stopthread",
                        get("Search", server.failingPage("/search", number -> number == 19)))),
                "limits=errors < 50%");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.findings()).contains("for 20 loops in all", "19 whole loops");
    }

    @Test
    void dataThatIsUsedUpPassesWithBothFiguresAlsoFromTheStoredRun(@TempDir Path folder) throws Exception {
        Outcome run = Engine.run(
                plan(classic(
                        "Buyers",
                        "num_threads=50 duration=60",
                        rows(folder, 3),
                        get("Buy", server.failingPage("/buy", number -> number == 3)))),
                "limits=errors < 50%");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.findings()).contains("50 users for 60 s", "3 samples", "50 users ran out of data");
        Aggregate stored = new Aggregate();
        IntervalFile.read(run.folder().intervals(), stored::add);
        assertThat(SummaryJson.render(Judge.judge(run.folder().readInfo(), stored)))
                .isEqualTo(Files.readString(run.folder().summary()));
    }

    @ParameterizedTest
    @CsvSource({"0,false,pass", "0,true,inconclusive", "2,false,pass", "2,true,inconclusive"})
    void anExplicitStopIsThePlansDesignUnlessAFailureCameBefore(int target, boolean failing, String verdict)
            throws Exception {
        Outcome run = Engine.run(
                plan(
                        users(transaction(
                                "Visit",
                                true,
                                get("Log in", server.failingPage("/login", number -> failing)),
                                get("Home", ok),
                                flowControl(TestAction.STOP, target))),
                        stockGroup(new PostThreadGroup(), 1, 1, get("Clean up", ok))),
                "threadCount=1",
                "duration=600",
                "limits=errors < 99%");

        assertThat(run.verdict()).as(run.console()).isEqualTo(verdict);
        assertThat(run.findingCodes()).contains(failing ? "load-cut-short" : "ended-early");
    }

    @Test
    void aStopFromOutsideIsInconclusiveOnlyWhereAnEndWasPlanned() throws Exception {
        for (String end : List.of("duration=600", "")) {
            int before = server.requests();
            Outcome run = Engine.run(plan(classic("Users", "num_threads=1 " + end, get("Home", ok))), engine -> {
                await().until(() -> server.requests() > before);
                engine.stopTest(false);
            });

            assertThat(run.findingCodes().contains("stopped")).isEqualTo(!end.isEmpty());
        }
    }

    @Test
    void groupsThatEndAsPlannedGetNoFindingAndTheirFigures() throws Exception {
        String sometimes = server.failingPage("/sometimes", number -> number == 1);
        Outcome run = Engine.run(
                plan(
                        stockGroup(new SetupThreadGroup(), 1, 2, get("Prepare", ok)),
                        classic("Loops", "num_threads=2 loops=3 duration=600", get("Home", ok)),
                        classic(
                                "Last step fails",
                                "num_threads=1 loops=1 on_sample_error=stopthread",
                                get("Once", sometimes)),
                        classic(
                                "Thinkers",
                                "num_threads=2 duration=600",
                                get("Read", ok),
                                node(get("Read", ok), pause(700_000)))),
                "limits=errors < 50%");

        assertThat(run.findingCodes()).doesNotContain("ended-early", "load-cut-short", "no-users");
        JsonNode loops = run.summary().at("/load/groups/1");
        assertThat(List.of("plannedUsers", "users", "plannedLoops", "loops"))
                .map(name -> loops.path(name).asInt())
                .containsExactly(2, 2, 6, 6);
    }

    @Test
    void aGroupThatIsSwitchedOffAndSamplersThatNeverRanAreNamed() throws Exception {
        Outcome run = Engine.run(plan(
                classic("Admins", "num_threads=${__P(admins,0)} loops=1", get("Audit", ok)),
                classic("Users", "num_threads=1 loops=2", get("Home", ok), onlyIf("${row} == 1", get("Pay", ok)))));

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.findings()).contains("\"Admins\" is planned with no users", "never ran: \"Pay\".");
    }

    @Test
    void aGroupWhoseTurnNeverCameIsInconclusive() throws Exception {
        Outcome run = Engine.run(plan(
                classic(
                        "First",
                        "num_threads=1 loops=1",
                        get("Home", ok),
                        flowControl(TestAction.STOP, TestAction.TEST)),
                classic("Later", "num_threads=1 delay=600 duration=1", get("Pay", ok))));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("\"Later\" started no user");
    }

    @Test
    void aLoopWhoseLastStepWasStoppedInItsPauseIsNotDone() throws Exception {
        Outcome run = Engine.run(
                plan(classic("Users", "num_threads=1 loops=1", get("Home", ok), node(get("Pay", ok), pause(600_000)))),
                engine -> {
                    await().until(() -> server.requests() == 1);
                    engine.stopTest(true);
                });

        assertThat(run.verdict()).isNotEqualTo("pass");
        assertThat(run.findingCodes()).contains("stopped");
    }

    @Test
    void theStepsOfAParentTransactionCountThoughJMeterNeverReportsIt(@TempDir Path folder) throws Exception {
        Outcome run = Engine.run(plan(classic(
                "Users",
                "num_threads=1",
                transaction(
                        "Visit",
                        true,
                        get("Log in", server.failingPage("/login", number -> number == 2)),
                        repeat(1, rows(folder, 1), get("Pay", ok))))));

        assertThat(run.total().path("count").asInt()).isEqualTo(3).isEqualTo(server.requests());
        assertThat(run.verdict()).isEqualTo("fail");
    }

    @Test
    void aGroupOutsideTheListenersScopeIsNamed() throws Exception {
        Outcome run = Engine.run(planWithoutVerdict(
                classic("Judged", "num_threads=1 loops=1", get("Home", ok), element(new VerdictListener(), "Verdict")),
                classic("Other", "num_threads=1 loops=1", get("Home", ok))));

        assertThat(run.verdict()).isEqualTo("pass");
        assertThat(run.findings()).contains("leaves out \"Other\"");
    }

    @Test
    void arrivalsThatFellDueDuringTheSetUpAreInconclusive() throws Exception {
        Outcome run = Engine.run(plan(
                stockGroup(new SetupThreadGroup(), 1, 1, node(get("Prepare", ok), pause(700))),
                openModel("rate(10/sec) even_arrivals(1 sec) pause(1 sec)", get("Home", ok))));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("of its 10 arrivals were overdue");
    }

    @Test
    @Tag("release")
    void aScheduleThatWaitsForTheSetUpPasses() throws Exception {
        Outcome run = Engine.run(plan(
                stockGroup(new SetupThreadGroup(), 1, 1, node(get("Prepare", ok), pause(700))),
                openModel("pause(5 sec) rate(0) random_arrivals(2 sec) rate(20/sec) pause(2 sec)", get("Home", ok))));

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.summary().at("/load/groups/1/plannedUsers").asInt())
                .isEqualTo(20)
                .isEqualTo(run.total().path("count").asInt());
    }
}
