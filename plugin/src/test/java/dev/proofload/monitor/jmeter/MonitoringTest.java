package dev.proofload.monitor.jmeter;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A target that saves in 15 ms by its own timer, and uses 90% of its heap. */
class MonitoringTest {
    private final WebServer server = new WebServer();
    private final AtomicInteger saves = new AtomicInteger(100);
    private final AtomicInteger scrapes = new AtomicInteger();
    private final String page = server.page("/save", 200, exchange -> "saved " + saves.incrementAndGet());
    private final String metrics = server.page("/metrics", 200, exchange -> metrics());

    MonitoringTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theSummaryHasTheTargetsResourcesAndWhatItsTimerCountedInThisRunAlone() throws Exception {
        JsonNode resources = run("monitor=" + metrics, "monitorSeries=order.save,queued=jobs{state=\"queued\"}")
                .summary()
                .path("resources");

        assertThat(resources.path("heapUsed").asDouble()).isEqualTo(900);
        assertThat(resources.path("heapPercent").asDouble()).isEqualTo(90);
        assertThat(resources.at("/timers/order.save/count").asInt()).isEqualTo(5);
        assertThat(resources.at("/timers/order.save/mean").asDouble()).isCloseTo(15, within(0.01));
        assertThat(resources.at("/series/queued/mean").asDouble()).isEqualTo(3);
        assertThat(resources.has("cpuPercent")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "heap < 80%,fail",
        "heap < 95%; heap < 1MB; timer.order.save < 20ms; series.jobs == 10,pass",
        "series.jobs < 10,fail",
        "timer.order.save < 10ms,fail",
        "cpu < 80%,inconclusive",
        "timer.other < 1s,inconclusive"
    })
    void limitsCanNameResources(String limits, String verdict) throws Exception {
        assertThat(run("monitor=" + metrics, "monitorSeries=order.save,jobs", "limits=" + limits)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void anEndpointThatIsDownGivesAFindingAndNoFigureSoItsLimitCannotPass() throws Exception {
        Engine.Outcome run =
                run("monitor=http://127.0.0.1:" + WebServer.closedPort() + "/metrics," + metrics, "limits=heap < 95%");

        assertThat(run.findingCodes()).contains("monitor-gap", "limit-not-measured");
        assertThat(run.findings()).contains("Connection refused");
        assertThat(run.summary().path("resources").has("heapUsed")).isFalse();
        assertThat(run.summary().at("/resources/targets/0").has("heapUsed")).isFalse();
        assertThat(run.summary().at("/resources/targets/1/heapUsed").asInt()).isEqualTo(900);
    }

    @Test
    void aReadingThatFailsIsAGapAndDoesNotLowerTheMean() throws Exception {
        String flaky = server.page(
                "/flaky", 200, exchange -> scrapes.incrementAndGet() == 2 ? "<html>Busy</html>" : metrics());
        String held = server.page("/held", 200, exchange -> {
            await().atMost(Duration.ofMinutes(1)).until(() -> scrapes.get() > 2);
            return "ok";
        });
        Engine.Outcome run = Engine.run(
                plan(users(get("Page", held))), "monitor=" + flaky, "threadCount=1", "loops=1", "timeout=60000");

        assertThat(run.summary().at("/resources/heapUsed").asDouble()).isEqualTo(900);
        assertThat(run.findings()).contains("1 of ", "no metrics");
    }

    @Test
    void anExportersCountersGiveRatesAndItsOwnHeapIsNotTheTargets() throws Exception {
        String exporter = server.page("/exporter", 200, exchange -> exporterPage(scrapes.incrementAndGet()));
        String held = server.page("/held", 200, exchange -> {
            await().atMost(Duration.ofMinutes(1)).until(() -> scrapes.get() > 4);
            return "ok";
        });

        Engine.Outcome run = Engine.run(
                plan(users(get("Page", held))),
                "monitor=" + exporter,
                "monitorSeries=commits,rows,slowest=wait_seconds{quantile=\"0.99\"}",
                "limits=heap < 1GB",
                "threadCount=1",
                "loops=1",
                "timeout=60000");

        JsonNode series = run.summary().at("/resources/series");
        // Readings are at least a quarter of a second apart.
        assertThat(series.at("/commits/max").asDouble()).isPositive().isLessThanOrEqualTo(40);
        assertThat(series.at("/rows/mean").asDouble()).isEqualTo(25);
        assertThat(series.at("/slowest/mean").asDouble()).isEqualTo(3);
        assertThat(run.summary().path("resources").has("heapUsed")).isFalse();
        assertThat(run.findingCodes()).contains("monitor-exporter", "limit-not-measured");
    }

    @Test
    void anExporterBesideTheTargetLeavesItsLimitsToBeJudged() throws Exception {
        String exporter = server.page("/exporter", 200, exchange -> exporterPage(1));

        Engine.Outcome run = run("monitor=" + exporter + "," + metrics, "limits=heap < 1MB");

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.summary().at("/resources/heapUsed").asInt()).isEqualTo(900);
    }

    /** At its second reading it cannot reach its database. */
    private static String exporterPage(int reading) {
        String own = "postgres_exporter_build_info 1\ngo_memstats_heap_alloc_bytes 5e6\n";
        return reading == 2 ? own : own + """
                # TYPE commits counter
                commits %d
                # TYPE rows summary
                rows{quantile="0.5"} 20
                rows{quantile="0.99"} 90
                rows_sum %d
                rows_count %d
                wait_seconds{quantile="0.5"} 1
                wait_seconds{quantile="0.99"} 3
                wait_seconds_sum 9
                wait_seconds_count 9
                """.formatted(5_000_000 + 10 * reading, 1000 + 50 * reading, 2 * reading);
    }

    @Test
    void aSeriesThatNoEndpointHasIsReported() throws Exception {
        Engine.Outcome run = run("monitor=" + metrics, "monitorSeries=order.save,order.sav");

        assertThat(run.findings()).contains("gave \"order.sav\"").doesNotContain("order.save");
    }

    @Test
    void theAuthorizationIsSentAndNeverShown() throws Exception {
        String guarded = server.page(
                "/guarded",
                200,
                exchange -> "Bearer s3cret-token"
                                .equals(exchange.getRequestHeaders().getFirst("Authorization"))
                        ? metrics()
                        : "");
        Engine.Outcome run = run("monitor=" + guarded, "monitorAuthorization=Bearer s3cret-token");

        assertThat(run.findingCodes()).doesNotContain("monitor-gap");
        assertThat(run.summary().at("/resources/heapUsed").asInt()).isEqualTo(900);
        assertThat(run.summary() + run.console()).doesNotContain("s3cret");
    }

    @ParameterizedTest
    @CsvSource({
        "monitor=localhost:8080,expected a URL",
        "monitor=http://me:s3cret@127.0.0.1/metrics,monitorAuthorization",
        "monitorInterval=0,monitorInterval",
        "monitorProfile=cpu,.jfr",
        "prometheus.port=http,prometheus.port"
    })
    void aSettingThatCannotBeUsedStopsTheRunBeforeAnyLoad(String setting, String explanation) throws Exception {
        Engine.Outcome run = run(setting);

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains(explanation).doesNotContain("s3cret");
        assertThat(server.requests()).isZero();
    }

    private Engine.Outcome run(String... properties) throws Exception {
        return Engine.run(
                plan(users(get("Save", page))),
                ArrayUtils.addAll(properties, "threadCount=1", "loops=5", "proofload.smoke=true"));
    }

    private String metrics() {
        int count = saves.get();
        return String.join(
                "\n",
                "jvm_memory_used_bytes{area=\"heap\"} 900",
                "jvm_memory_max_bytes{area=\"heap\"} 1000",
                "order_save_seconds_count " + count,
                "order_save_seconds_sum " + (50 + count * 0.015),
                "jobs{state=\"queued\"} 3",
                "jobs{state=\"running\"} 7");
    }
}
