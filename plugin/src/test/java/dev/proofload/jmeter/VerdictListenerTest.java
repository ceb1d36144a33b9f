package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.pause;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.report.SummaryJson;
import dev.proofload.results.LabelCap;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jmeter.extractor.JSR223PostProcessor;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictListenerTest {
    private WebServer server;
    private String ok;

    @BeforeEach
    void startServer() throws IOException {
        server = new WebServer();
        ok = server.page("/ok", 200, exchange -> "welcome");
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void aHealthyRunPassesAndWritesEveryFile() throws Exception {
        Outcome run = Engine.run(
                plan(users(node(get("Home", ok), bodyContains("welcome")))),
                "threadCount=3",
                "loops=4",
                "limits=Home: p95 < 20s");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.total().path("count").asInt()).isEqualTo(12).isEqualTo(server.requests());
        assertThat(Files.readAllLines(run.folder().jtl())).hasSize(13);
        assertThat(List.of(
                        run.folder().html(),
                        run.folder().markdown(),
                        run.folder().junit()))
                .allSatisfy(file -> assertThat(file).content().contains("Home"));
        assertThat(run.console()).contains("PASS", "Report: " + run.folder().html());
    }

    @Test
    void theStoredIntervalsGiveTheSameSummaryAsTheLiveRun() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Home", ok), node(get("Wrong", ok), bodyContains("absent")))),
                "threadCount=2",
                "loops=5");

        Aggregate stored = new Aggregate();
        assertThat(IntervalFile.read(run.folder().intervals(), stored::add)).isTrue();
        assertThat(SummaryJson.render(Judge.judge(run.folder().readInfo(), stored)))
                .isEqualTo(Files.readString(run.folder().summary()));
    }

    @Test
    void errorsFailTheRunAndAreCountedByKind() throws Exception {
        Outcome run = Engine.run(
                plan(users(
                        get("Closed", "http://127.0.0.1:" + WebServer.closedPort() + "/"),
                        get("Broken", server.page("/broken", 500, exchange -> "sorry")),
                        node(get("Wrong page", ok), bodyContains("goodbye")),
                        get("Hanging", server.slowPage("/hang", 60_000)))),
                "threadCount=1",
                "timeout=1500");

        assertThat(run.exitStatus()).isEqualTo(1);
        assertThat(run.summary().path("errorKinds").toString())
                .isEqualTo("{\"timeout\":1,\"connection-refused\":1,\"status\":1,\"assertion\":1}");
        assertThat(run.console()).contains("Closed: 1 error of kind connection-refused", "goodbye");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void transactionsAndSubResultsStayOutOfTheTotal(boolean parent) throws Exception {
        String redirect = server.page("/moved", 302, exchange -> {
            exchange.getResponseHeaders().add("Location", ok);
            return "";
        });
        Outcome run = Engine.run(
                plan(users(transaction(
                        "Visit", parent, get("Moved", redirect), transaction("Home", parent, get("Home", ok))))),
                "threadCount=2",
                "loops=3");

        assertThat(run.total().path("count").asInt()).isEqualTo(12);
        assertThat(run.summary().path("labels").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("Visit", "Home", "Home (sampler)", "Moved");
        assertThat(run.summary().path("labels"))
                .allSatisfy(label -> assertThat(label.path("count").asInt()).isEqualTo(6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransactionCutShortByTheEndIsNotCounted(boolean parent) throws Exception {
        Outcome run = Engine.run(
                plan(users(transaction("Order", parent, get("First", ok), node(get("Second", ok), pause(600_000))))),
                "threadCount=1",
                "duration=30");

        assertThat(run.summary().path("labels").fieldNames()).toIterable().containsExactly("First");
    }

    @Test
    void aSampleInFlightAtTheEndTimesOutAndCounts() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Hanging", server.slowPage("/hang", 60_000)))),
                "threadCount=1",
                "duration=1",
                "timeout=2000");

        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.summary().at("/errorKinds/timeout").asInt()).isEqualTo(1);
    }

    @Test
    void setUpIsNotCountedButItsFailureFailsTheRun() throws Exception {
        Outcome run = Engine.run(plan(
                stockGroup(new SetupThreadGroup(), 1, 1, node(get("Prepare", ok), bodyContains("absent"))),
                stockGroup(new ThreadGroup(), 2, 2, get("Home", ok))));

        assertThat(run.total().path("count").asInt()).isEqualTo(4);
        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.findingCodes()).contains("set-up-failed").doesNotContain("tear-down-failed");
    }

    @Test
    void aFailedTearDownCheckIsNamedAndScriptsStillFindTheWiderCode() throws Exception {
        Outcome run = Engine.run(plan(
                stockGroup(new ThreadGroup(), 1, 1, get("Home", ok)),
                stockGroup(new PostThreadGroup(), 1, 1, node(get("Stock", ok), bodyContains("absent")))));

        assertThat(run.assertExit(1).findingCodes()).containsSequence("tear-down-failed", "set-up-failed");
        assertThat(run.console())
                .contains(
                        "[tear-down-failed] The tearDown step \"Stock\" in \"PostThreadGroup\" failed a check:"
                                + " \"Body contains\": ",
                        "absent")
                .doesNotContain("set-up-failed", "0 errors");
    }

    @Test
    void aSetUpThatStopsTheTestIsTheOnlyCauseGiven() throws Exception {
        SetupThreadGroup setUp = new SetupThreadGroup();
        setUp.setProperty(ThreadGroup.ON_SAMPLE_ERROR, ThreadGroup.ON_SAMPLE_ERROR_STOPTEST);

        Outcome run = Engine.run(plan(
                stockGroup(setUp, 1, 1, node(get("Prepare", ok), bodyContains("absent")), get("Fill", ok)),
                stockGroup(new ThreadGroup(), 1, 1, pause(30_000), get("Home", ok))));

        assertThat(run.assertExit(1).findingCodes()).containsExactly("set-up-failed", "no-samples");
        assertThat(run.findings()).contains("The setUp step \"Prepare\"", "No load ran after the failed setUp");
    }

    @Test
    void aRunWithNoSamplesIsInconclusive() throws Exception {
        Outcome run = Engine.run(plan(users()));

        assertThat(run.exitStatus()).isEqualTo(3);
        assertThat(run.findingCodes()).contains("no-samples");
    }

    @Test
    void aUserWhoDiesMakesTheRunInconclusive() throws Exception {
        Outcome run = Engine.run(plan(stockGroup(
                new ThreadGroup(), 1, 1, get("Home", ok), groovy("Dies", "throw new LinkageError('gone')"))));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("thread died", "gone");
    }

    @Test
    void aCheckingScriptThatCrashesMakesTheRunInconclusive() throws Exception {
        Outcome run = Engine.run(
                plan(users(node(
                        get("Home", ok),
                        element(new JSR223PostProcessor(), "Check", "scriptLanguage=groovy", "script=noSuchThing()")))),
                "threadCount=1");

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("element-crashed");
    }

    @ParameterizedTest
    @CsvSource({"limits=p95 faster,p95 faster", "warmUp=soon,soon", "threadCount=many,threadCount"})
    void aBadSettingStopsEveryGroupBeforeAnyRequest(String setting, String named) throws Exception {
        Outcome run =
                Engine.run(plan(stockGroup(new ThreadGroup(), 5, 5, get("Home", ok)), users(get("Ours", ok))), setting);

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains(named);
        assertThat(server.requests()).isZero();
    }

    @Test
    void anEarlierRunIsNeverOverwritten() throws Exception {
        Outcome first = Engine.run(plan(users(get("Home", ok))), "threadCount=1");
        Outcome second = Engine.run(
                plan(users(get("Home", ok))), "proofload.out=" + first.folder().path());

        assertThat(second.summary()).isEqualTo(first.summary());
        assertThat(second.console()).contains("COULD NOT RUN", "earlier run");
        assertThat(server.requests()).isEqualTo(1);
    }

    @Test
    void aSecondListenerAddsItsLimitsAndCountsNothingTwice() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Home", ok), element(new VerdictListener(), "Second", "limits=count > 100"))),
                "threadCount=2");

        assertThat(run.total().path("count").asInt()).isEqualTo(2);
        assertThat(run.findings()).contains("count > 100");
    }

    @Test
    void aSmokeRunDropsThePlansSpeedLimitsOnly() throws Exception {
        Outcome run = Engine.run(
                plan(
                        users(get("Home", ok)),
                        element(new VerdictListener(), "Own", "limits=throughput > 999999/s; count > 0")),
                "proofload.smoke=true");

        assertThat(run.summary().path("limits").findValuesAsText("limit")).containsExactly("count > 0", "errors == 0");
    }

    @Test
    void aPasswordIsInNoOutput() throws Exception {
        Outcome run = Engine.run(
                plan(users(node(get("Log in hunter&2", ok + "?p=hunter%262"), bodyContains("${__P(password)}")))),
                "threadCount=1",
                "password=hunter&2");

        assertThat(run.console()).contains("****").doesNotContain("hunter");
        try (Stream<Path> files = Files.list(run.folder().path())) {
            assertThat(files)
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain("hunter"));
        }
    }

    @Test
    void aVariableInALabelCannotFloodTheSummary() throws Exception {
        Outcome run = Engine.run(plan(users(get("Page ${__UUID()}", ok))), "threadCount=1", "loops=520");

        assertThat(run.summary().path("labels")).hasSize(LabelCap.MOST_LABELS + 1);
        assertThat(run.total().path("count").asInt()).isEqualTo(520);
        assertThat(run.findingCodes()).contains("too-many-labels");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBackgroundFailureFailsTheRunFromOutsideTotalAndTransaction(boolean parent) throws Exception {
        String script =
                "dev.proofload.jmeter.samples.BackgroundSamples.publish(dev.proofload.jmeter.samples.PreciseResult"
                        + ".started('Heartbeat').fail(dev.proofload.results.ErrorKind.STATUS, '404', 'gone'))";
        Outcome run = Engine.run(
                plan(users(transaction("Visit", parent, groovy("Step", script)))),
                "threadCount=1",
                "limits=errors < 50%");

        assertThat(run.total().path("count").asInt()).isEqualTo(1);
        assertThat(run.label("Visit").path("errors").asInt(-1)).isZero();
        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.findingCodes()).contains("background-failed");
    }
}
