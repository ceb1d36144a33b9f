package dev.proofload.report;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.onlyIf;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.repeat;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.importing.StoredResults;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.StepTree;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run records for its report: its targets, the order of its steps, and a failure's request and reply. */
class RecordedRunTest {
    private static final String[] ONE_LOOP = {"proofload.smoke=true", "threadCount=1", "loops=1", "rampUpPeriod=0"};
    private static final String HEADER = "timeStamp,elapsed,label,responseMessage,threadName,success,URL\n";

    @TempDir
    Path folder;

    private static Summary read(Path results) {
        Aggregate aggregate = new Aggregate();
        return Judge.judge(StoredResults.of(results).read(aggregate::add), aggregate);
    }

    private static List<String> steps(Summary summary) {
        return StepTree.of(summary.aggregate()).stream()
                .map(entry -> "-".repeat(entry.depth()) + entry.row().name())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stepsStandInThePlansOrderUnderTheirTransactions(boolean parents) throws Exception {
        try (WebServer server = new WebServer()) {
            String url = server.slowPage("/page", 5);
            Engine.Outcome run = Engine.run(
                    plan(users(
                            get("Zebra", url),
                            transaction(
                                    "Order",
                                    parents,
                                    get("Open", url),
                                    transaction("Pay", parents, get("Card", url), get("Bank", url))),
                            transaction("Leave", parents, get("Open", url), get("Bye ${__threadNum}", url)))),
                    ONE_LOOP);
            List<String> journey =
                    List.of("Zebra", "Order", "-Open", "-Pay", "--Card", "--Bank", "Leave", "-Open", "-Bye 1");
            List<String> target = List.of(StringUtils.removeEnd(url, "/page"));

            assertThat(steps(read(run.folder().path()))).isEqualTo(journey);
            assertThat(run.summary().path("targets").get(0).asText()).isEqualTo(target.get(0));
            assertThat(read(run.folder().jtl()).outline().targets()).isEqualTo(target);
            assertThat(Jsoup.parse(run.folder().html().toFile())
                            .select("tr[data-depth=1] td:first-child")
                            .eachText())
                    .contains("Open all 2 uses");
        }
    }

    @Test
    void aStepThatFirstRunsLateKeepsItsPlaceAndAStockDatabaseIsATarget() throws Exception {
        ConfigTestElement database = element(
                new ConfigTestElement(), "Database", "dbUrl=jdbc:postgresql://127.0.0.1:1/shop?password=pw123456");
        Engine.Outcome run = Engine.run(
                plan(
                        database,
                        users(repeat(
                                2,
                                onlyIf("${__groovy(vars.get('seen') != null)}", groovy("Rarely", "1")),
                                groovy("Always", "vars.put('seen', 'yes')"),
                                groovy("Renamed", "SampleResult.sampleLabel = 'A script said'")))),
                ONE_LOOP);
        Summary summary = read(run.folder().path());

        assertThat(steps(summary)).containsExactly("Rarely", "Always", "A script said");
        assertThat(summary.outline().targets()).containsExactly("jdbc:postgresql://127.0.0.1:1/shop");
    }

    @Test
    void aRunWhoseSetUpFailedStillNamesItsTarget() throws Exception {
        try (WebServer server = new WebServer()) {
            String url = server.page("/seed", 503, exchange -> "down");
            Path plan = Files.writeString(folder.resolve("plan.yaml"), """
                    proofload: 1
                    setUp: [post: %1$s]
                    steps: [get: %1$s]
                    """.formatted(url));

            Engine.Outcome run = Engine.run(plan, "proofload.smoke=true", "threadCount=1", "loops=1");

            assertThat(server.requests()).isEqualTo(1);
            assertThat(run.summary().path("targets").get(0).asText()).isEqualTo(StringUtils.removeEnd(url, "/seed"));
        }
    }

    @Test
    void eachKindOfErrorShowsItsRequestAndReplyMaskedAndBounded() throws Exception {
        try (WebServer server = new WebServer()) {
            String url = server.page("/pay", 503, exchange -> {
                exchange.getResponseHeaders().add("Set-Cookie", "sid=ab12; Path=/");
                return "no stock for " + exchange.getRequestHeaders().getFirst("Authorization") + "x".repeat(100_000);
            });
            Path plan = Files.writeString(folder.resolve("plan.yaml"), """
                    proofload: 1
                    steps:
                      - name: Pay
                        post: %s?access_token=tok7654321
                        headers: {Authorization: Bearer abc123def456}
                        json: {book: Dune, password: hunter2x}
                    """.formatted(url));
            Engine.Outcome run = Engine.run(plan, "proofload.smoke=true", "threadCount=1", "loops=3");
            Document page = Jsoup.parse(run.folder().html().toFile());

            assertThat(page.select("#errors summary").text()).startsWith("Pay 3 errors of kind status");
            assertThat(page.select(".sides pre").get(0).text()).contains("POST " + url, "Authorization: ****", "Dune");
            assertThat(page.select(".sides pre").get(1).text())
                    .contains("HTTP/1.1 503", "sid=****", "no stock for ****")
                    .hasSizeLessThanOrEqualTo(4000);
            assertThat(page.html()).doesNotContain("abc123def456", "hunter2x", "tok7654321", "ab12;");
        }
    }

    @Test
    void aStockSamplerShowsItsExchangeTooAndNoStackTraceForAReply() throws Exception {
        try (WebServer server = new WebServer()) {
            String url = server.page("/page", 200, exchange -> "Sold out");
            String closed = "http://127.0.0.1:" + WebServer.closedPort() + "/";
            Engine.Outcome run = Engine.run(
                    plan(users(node(get("Open", url), bodyContains("Welcome")), get("Gone", closed))), ONE_LOOP);
            Document page = Jsoup.parse(run.folder().html().toFile());

            assertThat(page.select("#errors-open .sides").text()).contains("GET " + url, "Sold out");
            assertThat(page.select("#errors-gone .sides h3").eachText()).containsExactly("Request");
        }
    }

    @Test
    void aFilesStepsAreNestedWhetherTransactionsComeBeforeOrAfterThem() throws IOException {
        String rows = """
                1800000000000,0,Zebra,OK,U 1-1,true,https://ann:pw1234@shop.test/a?b
                1800000000000,0,Open,OK,U 1-1,true,
                1800000000001,20,Card,OK,U 1-1,true,
                1800000000001,20,Pay,"Number of samples in transaction : 1, number of failing samples : 0",U 1-1,true,
                1800000000000,20,Order,"Number of samples in transaction : 2, number of failing samples : 0",U 1-1,true,
                1800000000030,20,Leave,"Number of samples in transaction : 2, number of failing samples : 0",U 1-1,true,
                1800000000030,10,Out,OK,U 1-1,true,
                1800000000040,10,Bye,OK,U 1-1,true,
                1800000000050,0,After,OK,U 1-1,true,
                1800000000060,10,Open,OK,U 1-1,true,
                """;
        Summary summary = read(Files.writeString(folder.resolve("a.jtl"), HEADER + rows));

        assertThat(steps(summary))
                .containsExactly("Zebra", "Order", "-Open", "-Pay", "--Card", "Leave", "-Out", "-Bye", "After");
        assertThat(summary.outline().targets()).containsExactly("https://shop.test");
    }

    @Test
    void aFolderOfTheFirstReleaseTakesItsOrderFromItsRowsAndIsWholeWithoutThem() throws IOException {
        for (String name : List.of("run.json", "intervals.jsonl.gz")) {
            try (var stored = getClass().getResourceAsStream("/format-1/run/" + name)) {
                Files.copy(stored, folder.resolve(name));
            }
        }
        Summary bare = read(folder);
        assertThat(steps(bare)).hasSameSizeAs(bare.labels());
        assertThat(Jsoup.parse(LivePage.html(bare, true)).select(".facts dt").eachText())
                .contains("Date", "Duration");

        String last = StepTree.of(bare.aggregate()).stream()
                .filter(entry -> entry.row().role() == Role.SAMPLER)
                .reduce((one, other) -> other)
                .orElseThrow()
                .row()
                .label();
        Files.writeString(
                folder.resolve("results.jtl"),
                HEADER.replace("\n", ",IdleTime\n") + "1800000000000,5," + last
                        + ",OK,U 1-1,true,http://shop.test/a,0\n");
        assertThat(steps(read(folder))).first().isEqualTo(last);
        assertThat(read(folder).outline().targets()).containsExactly("http://shop.test");
    }
}
