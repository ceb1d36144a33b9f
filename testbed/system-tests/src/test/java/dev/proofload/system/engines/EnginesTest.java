package dev.proofload.system.engines;

import static dev.proofload.system.cli.StockPlan.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.cli.StockPlan;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.system.invariants.TicketShop;
import dev.proofload.system.mqtt.Mosquitto;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

/** A run on two engines is one run. */
class EnginesTest extends TwoEngines {
    @Test
    @Tag("release")
    void theControllerChecksAllEnginesHistoriesTogether() throws Exception {
        try (TicketShop shop = new TicketShop(50)) {
            Finished run = run(shop.plan().toString()).run().assertExit(1);
            JsonNode invariants = run.summary().path("invariants");

            assertThat(invariants.at("/stock/acknowledged").asInt())
                    .isEqualTo(shop.purchases())
                    .isEqualTo(100);
            assertThat(invariants.at("/stock/off").asInt()).isEqualTo(1);
            assertThat(invariants.at("/tickets/duplicateClaims").asInt()).isEqualTo(1);
            assertThat(invariants.at("/memo/checked").asInt()).isEqualTo(100);
            assertThat(failures(run)).hasSize(2).allMatch(failure -> failure.startsWith("invariant-broken"));
            assertThat(run.results().resolve("engine-2-history.jsonl"))
                    .content()
                    .contains("\"finished\"");
        }
    }

    @Test
    void aYamlPlanIsSplitWithWhatItIncludes() throws Exception {
        Path folder = Product.scratch("yaml");
        Files.writeString(folder.resolve("note.txt"), "from a file");
        Files.writeString(folder.resolve("send.yaml"), "- post: ${url}\n  bodyFile: note.txt\n");
        Path plan = Files.writeString(folder.resolve("plan.yaml"), """
                proofload: 1
                parameters: {url: }
                load: {threadCount: 3, rampUpPeriod: 0, loops: 2}
                steps:
                  - {if: "${url} exists", steps: [include: send.yaml]}
                """);
        Queue<String> bodies = new ConcurrentLinkedQueue<>();
        try (WebServer server = new WebServer()) {
            String url = server.page(
                    "/",
                    200,
                    exchange -> ""
                            + bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));

            Finished run = run(plan.toString(), "url=" + url).run();

            assertThat(failures(run)).isEmpty();
            assertThat(samplesByEngine(run)).containsExactly(4, 2);
            assertThat(bodies).hasSize(6).containsOnly("from a file");
        }
    }

    @Test
    void aUsersOwnPlanIsSplitAndTakesItsFilesSecretsAndListenersAlong() throws Exception {
        String password = "secret-" + System.nanoTime();
        Path elsewhere = Product.scratch("elsewhere");
        Path words = Files.writeString(elsewhere.resolve("words.csv"), "pear\n");
        Path script = Files.writeString(elsewhere.resolve("where.groovy"), """
                log.info(props.password)
                assert props.words.startsWith(props['proofload.files'])
                dev.proofload.jmeter.samples.PreciseResult.started('Script').tap { sampleEnd() }""");
        Path listenerFile = elsewhere.resolve("listener.xml");
        Queue<String> queries = new ConcurrentLinkedQueue<>();
        try (WebServer server = new WebServer()) {
            String url = server.page(
                    "/",
                    200,
                    exchange ->
                            String.valueOf(queries.add(exchange.getRequestURI().getQuery())));
            Path plan = StockPlan.with(
                    element("JSR223Sampler", "scriptLanguage", "groovy", "filename", script.toString()),
                    element("dev.proofload.load.jmeter.HttpRequestSampler", "url", url + "?user=${__threadNum}"),
                    element("ResultCollector", "filename", listenerFile.toString()));

            Finished run = run(plan.toString(), "url=" + url, "threadCount=5", "rounds=2", "words=" + words)
                    .with("-Jjmeter.save.saveservice.output_format=xml")
                    .env("PROOFLOAD_PASSWORD", password)
                    .run();

            assertThat(failures(run)).isEmpty();
            assertThat(run.summary().at("/labels/Get pear/count").asInt()).isEqualTo(10);
            assertThat(samplesByEngine(run)).containsExactly(18, 12);
            assertThat(queries.stream().distinct())
                    .containsExactlyInAnyOrder("key=" + password, "user=1", "user=2", "user=3", "user=4", "user=5");
            assertThat(run.results().resolve("results.jtl")).doesNotExist();
            assertThat(Files.readAllLines(second.latestRun().resolve("results.jtl")))
                    .hasSize(1 + 12);
            assertThat(second.latestRun().resolve("files")).doesNotExist();
            assertThat(run.filesContaining(password)).isEmpty();
            assertThat(new Finished(0, "", first.latestRun().toRealPath()).filesContaining(password))
                    .isEmpty();
            Document heard =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(listenerFile.toFile());
            assertThat(heard.getElementsByTagName("sample").getLength()).isEqualTo(10);
            assertThat(heard.getElementsByTagName("httpSample").getLength()).isEqualTo(20);
        }
    }

    @Test
    void stepsHoldTheUsersAndRequestsThatWereAskedAndTheFolderIsJudgedTheSameAgain() throws IOException {
        try (WebServer server = new WebServer()) {
            Finished run = run("http-ramp", "url=" + server.slowPage("/", 5), "steps=1,3,4", "stepRequests=31")
                    .run();

            assertThat(failures(run)).isEmpty();
            JsonNode batches = run.summary().at("/steps/batches");
            assertThat(batches.findValuesAsText("users")).containsExactly("1", "3", "4");
            assertThat(batches.findValuesAsText("requests")).containsExactly("31", "31", "31");
            assertThat(server.requests()).isEqualTo(93);
            assertThat(server.connections()).isEqualTo(4);

            Finished again =
                    Product.proofload("report", run.results().toString()).run();
            for (String part : List.of("total", "engines", "verdict")) {
                assertThat(again.summary().path(part)).isEqualTo(run.summary().path(part));
            }
        }
    }

    @Test
    void aRateIsSplitAndEachEngineAccountsForItsOwnWrites() {
        Finished run = run(
                        "two-phase-commit", "rate=20", "threadCount=3", "loops=10", "settle=100", "valueFormat=decimal")
                .parameters(Demos.parameters(Demos.shared("platform"), "two-phase-commit"))
                .run();

        assertThat(failures(run)).isEmpty();
        assertThat(samplesByEngine(run)).containsExactly(20, 10);
        assertThat(run.summary().at("/rate/offered").asInt()).isEqualTo(30);
        assertThat(run.summary().at("/atomicity/acknowledged").asInt()).isEqualTo(30);
        assertThat(run.summary().at("/atomicity/checked").asInt()).isEqualTo(30);
    }

    @Test
    void aFleetsDevicesAreSplitAndKeepTheirOwnClientIds() throws IOException {
        try (Mosquitto broker = new Mosquitto()) {
            Finished run = run("mqtt-fleet", "mqttUrl=" + broker.url(), "devices=7", "loops=3", "publishInterval=100")
                    .with("-JclientId=device-{device}", "-Jqos=1", "--smoke")
                    .run();

            assertThat(failures(run)).isEmpty();
            JsonNode summary = run.summary();
            assertThat(summary.at("/fleet/devices").asInt()).isEqualTo(7);
            assertThat(summary.at("/fleet/disconnects").asInt(-1)).isZero();
            assertThat(summary.at("/mqtt/published").asInt()).isEqualTo(21);
            assertThat(summary.at("/mqtt/received").asInt()).isEqualTo(21);
        }
    }

    @Test
    void enginesListenOnLoopbackAloneTurnASecondRunAwayAndStopAtCtrlC() throws IOException {
        try (WebServer server = new WebServer()) {
            String url = "url=" + server.slowPage("/", 20);
            String plan = StockPlan.with(element("ResultCollector")).toString();
            try (Forked forked = run(plan, url, "rounds=10000").interruptible().start()) {
                await().atMost(RunningEngine.ENGINE_TIMEOUT).until(() -> server.connections() == 2);

                assertThat(listeningAddresses(first.process())).hasSize(2).allMatch(EnginesTest::isLoopback);
                assertThat(listeningAddresses(forked)).hasSize(1).allMatch(EnginesTest::isLoopback);
                assertThat(run(plan, url).run().assertExit(2).console())
                        .contains("Engine " + first.address() + " is busy", "Engine " + second.address() + " is busy");
                forked.awaitConsole("users 2");
                forked.pressCtrlC();
                Finished run = forked.finish().assertExit(130);

                assertThat(failures(run)).singleElement().asString().startsWith("interrupted");
                assertThat(run.summary().at("/total/count").asInt())
                        .isBetween(server.requests() - 2, server.requests());
                assertThat(first.process().processes()).hasSize(1);
            }
        }
    }

    private static boolean isLoopback(String address) {
        return address.matches("(\\[::ffff:)?127\\.0\\.0\\.1]?:\\d+");
    }

    private static List<String> listeningAddresses(Forked program) {
        List<String> owners = program.processes().stream()
                .map(process -> "pid=" + process.pid() + ",")
                .toList();
        return new Command(Programs.need("ss"), "-Hlntup")
                .run()
                .console()
                .lines()
                .filter(line -> owners.stream().anyMatch(line::contains))
                .map(line -> line.split("\\s+")[4])
                .toList();
    }
}
