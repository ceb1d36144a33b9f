package dev.proofload.system.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.process.Ports;
import dev.proofload.system.cli.StockPlan;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shapes and commands that {@link EnginesTest} has no time for. */
@Tag("release")
class EngineLoadsTest extends TwoEngines {
    @AutoClose
    private final WebServer server = new WebServer();

    private final AtomicInteger inside = new AtomicInteger();
    private final AtomicInteger mostInside = new AtomicInteger();

    /** Slow for more than five users at once. */
    private final String url = "url="
            + server.page("/", 200, exchange -> {
                int users = inside.incrementAndGet();
                mostInside.accumulateAndGet(users, Math::max);
                Thread.sleep(users > 5 ? 900 : 100);
                inside.decrementAndGet();
                return "ok";
            });

    EngineLoadsTest() throws IOException {}

    @Test
    void aRampReachesItsUsersAndTheTargetIsScrapedOnce() {
        AtomicInteger scrapes = new AtomicInteger();
        String metrics = server.page(
                "/metrics", 200, exchange -> "process_cpu_seconds_total " + scrapes.incrementAndGet() + "\n");

        Finished run = run("http-ramp", url, "threadCount=5", "rampUpPeriod=2", "duration=4", "monitor=" + metrics)
                .run();

        assertThat(failures(run)).isEmpty();
        assertThat(mostInside).hasValue(5);
        assertThat(run.summary().has("resources")).isTrue();
        assertThat(intervalsOf(first)).contains("resources.");
        assertThat(intervalsOf(second)).doesNotContain("resources.");
    }

    @Test
    void theControllerServesTheLivePageOfTheWholeLoad() {
        CountDownLatch seen = new CountDownLatch(1);
        String held = server.page("/held", 200, exchange -> seen.await(2, TimeUnit.MINUTES) ? "ok" : "late");
        int port = Ports.free();
        URI updates = URI.create("http://127.0.0.1:" + port + "/live.json");

        try (Forked controller = run("http-ramp", "url=" + held, "threadCount=2", "rampUpPeriod=0", "loops=1")
                .with("-Jtimeout=120000", "-Jprometheus.port=" + port)
                .start()) {
            try {
                controller.awaitConsole("Live: http://127.0.0.1:" + port + "/live");
                assertThat(updateWith(updates, "\"ended\":false")).contains("RUNNING");
            } finally {
                seen.countDown();
            }
            assertThat(updateWith(updates, "\"ended\":true")).contains(first.address(), second.address());
            assertThat(controller.finish().summary().at("/total/count").asInt()).isEqualTo(2);
        }
    }

    private static String updateWith(URI updates, String part) {
        return await().atMost(RunningEngine.ENGINE_TIMEOUT)
                .until(() -> IOUtils.toString(updates, StandardCharsets.UTF_8), update -> update.contains(part));
    }

    @Test
    void aSpikeHasItsBaseAndItsBurst() {
        Finished run = run("http-ramp", url, "threadCount=1", "spikeUsers=5", "spikeDuration=2", "duration=8")
                .run();

        assertThat(failures(run)).isEmpty();
        assertThat(run.summary().at("/capacity/levels").findValuesAsText("users"))
                .containsExactly("1", "5");
        assertThat(mostInside).hasValue(5);
        assertThat(run.summary().at("/spike/recovery").isNumber()).isTrue();
    }

    @Test
    void aBreakpointIsSoughtOnTheLoadOfAllEngines() {
        Finished run = run(
                        "http-ramp",
                        url,
                        "shape=breakpoint",
                        "threadCount=8",
                        "stepDuration=3",
                        "warmUp=2",
                        "limits=p50 < 500ms")
                .run();

        JsonNode found = run.summary().path("breakpoint");
        assertThat(failures(run)).isEmpty();
        assertThat(List.of(found.path("users").asInt(), found.path("brokeAt").asInt()))
                .containsExactly(5, 6);
    }

    @Test
    void theControllerHearsOfTheLossAtEachLevel() {
        Finished run = run(
                        "mqtt-ramp",
                        "dropEvery=3",
                        "shape=breakpoint",
                        "threadCount=4",
                        "stepDuration=1",
                        "qos=1",
                        "timeout=3000")
                .run();

        assertThat(run.assertExit(1).summary().at("/breakpoint/brokeAt").asInt())
                .isOne();
        assertThat(run.summary().at("/total/errors").asInt()).isZero();
    }

    /** Each engine makes 20 a second, so only their sum holds the first limit, and only it breaks the second. */
    @Test
    void limitsThatStopARunAreJudgedOnAllEnginesTogether() {
        String limits = "limits=throughput > 25/s stop after 2s; throughput < 30/s stop after 6s";
        Finished run = run(
                        "http-ramp",
                        "url=" + server.slowPage("/quick", 1),
                        "rate=40",
                        "threadCount=10",
                        "duration=120",
                        limits)
                .run();

        assertThat(failures(run))
                .filteredOn(failure -> failure.startsWith("stopped"))
                .singleElement()
                .asString()
                .contains("stopped-by-limit", "< 30/s");
        assertThat(run.summary().at("/rate/offeredRate").asDouble()).isBetween(36.0, 42.0);
    }

    @Test
    void anEngineWithTooFewAccountsRefusesTheRunBeforeAnyLoad() throws IOException {
        Path users =
                Files.writeString(Product.scratch("users").resolve("users.csv"), "username,password\na,1\nb,2\nc,3\n");
        String port = url.replaceAll(".*:(\\d+)/", "$1");

        Finished run = run("login", "host=127.0.0.1", "port=" + port, "threadCount=4", "usersFile=" + users)
                .run();

        assertThat(run.assertExit(2).console()).contains("Engine " + second.address(), users + " has 1 account");
        assertThat(server.requests()).isZero();
    }

    @Test
    void aWriteThatOneStoreLostFailsTheRun() {
        Finished run = run(
                        "two-phase-commit", "fault=partial", "faultEvery=5", "loops=10", "settle=100", "recovery=300")
                .with("--smoke")
                .run();

        assertThat(run.assertExit(1).summary().at("/atomicity/partial").asInt()).isEqualTo(6);
    }

    @Test
    void aSweepRunsEachValueOnTheEnginesWithTheFilesItIsToldToShip() throws IOException {
        Path folder = Product.scratch("work");
        Files.writeString(Files.createDirectory(folder.resolve("lib")).resolve("word.txt"), "fig");
        Path plan = StockPlan.with(
                StockPlan.groovy("assert new File('lib/word.txt').text == 'fig'"),
                StockPlan.element("ConstantThroughputTimer", "throughput", "60000"));

        Finished sweep = Product.proofload("sweep", plan.toString(), "--vary", "threadCount=1,3", "-J" + url)
                .with("--engines", RunningEngine.list(first, second), "--ship", "lib", "--out", "sweep")
                .in(folder)
                .run();

        assertThat(server.requests()).isEqualTo(3 + 9);
        assertThat(sweep.summaryIn(Path.of("sweep/2-threadCount-3"))
                        .at("/total/ok/count")
                        .asInt())
                .isEqualTo(18);
        assertThat(sweep.console()).contains("load-not-split");
    }

    @Test
    void anEngineWhoseClockIsAnHourAheadDoesNotStretchTheRun() throws IOException {
        Command skewed = new Command(Programs.need("faketime"), "-m", "--exclude-monotonic", "-f", "+1h")
                .with(Product.HOME.root().resolve("bin/proofload").toString(), "engine")
                .env("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        try (RunningEngine ahead = RunningEngine.start(skewed, "127.0.0.1", Ports.free())) {
            Finished run = Product.proofload("run", "http-ramp", "--engines", RunningEngine.list(first, ahead))
                    .with("-J" + url, "-JthreadCount=2", "-JrampUpPeriod=0", "-Jduration=3")
                    .run();

            String row =
                    Files.readAllLines(ahead.latestRun().resolve("results.jtl")).get(1);
            assertThat(Long.parseLong(row.split(",")[0]) - System.currentTimeMillis())
                    .isGreaterThan(3_000_000);
            assertThat(run.summary().at("/seconds").asDouble()).isBetween(2.0, 10.0);
        }
    }

    @Test
    void anEnginesOwnFileWinsAndThePortsForAFirewallCanBeFixed() throws IOException {
        Path folder = Product.scratch("own-file");
        Path shipped = Files.writeString(folder.resolve("shipped.csv"), "pear\n");
        Path own = Files.writeString(folder.resolve("own.csv"), "plum\n");
        int enginesPort = Ports.free();
        int controllersPort = Ports.free();
        Path plan = StockPlan.with(
                StockPlan.element(
                        "ResultCollector",
                        "filename",
                        folder.resolve("heard.csv").toString()),
                StockPlan.element(
                        "JSR223Sampler",
                        "scriptLanguage",
                        "groovy",
                        "script",
                        "new Socket('127.0.0.1', %d).close(); new Socket('127.0.0.1', %d).close()"
                                .formatted(enginesPort, controllersPort)));
        try (RunningEngine fenced = RunningEngine.start("-Jwords=" + own, "-Jserver.rmi.localport=" + enginesPort)) {
            Finished run = Product.proofload("run", plan.toString(), "--engines", RunningEngine.list(first, fenced))
                    .with(
                            "-J" + url,
                            "-JthreadCount=2",
                            "-Jrounds=1",
                            "-Jwords=" + shipped,
                            "-Jclient.rmi.localport=" + (controllersPort - 2))
                    .run();

            assertThat(failures(run)).isEmpty();
            assertThat(run.summary().path("labels").fieldNames()).toIterable().contains("Get pear", "Get plum");
        }
    }

    private static String intervalsOf(RunningEngine engine) {
        return new Command(
                        "gzip",
                        "-dc",
                        engine.latestRun().resolve("intervals.jsonl.gz").toString())
                .run()
                .console();
    }
}
