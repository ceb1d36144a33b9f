package dev.proofload.monitor.jmeter;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.pause;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.github.johrstrom.listener.ListenerCollectorConfig;
import com.github.johrstrom.listener.PrometheusListener;
import dev.proofload.jmeter.VerdictListener;
import dev.proofload.monitor.MonitorFields;
import dev.proofload.results.LabelCap;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.Scrape;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LiveMetricsTest {
    private final WebServer server = new WebServer();
    private final int port = WebServer.closedPort();
    private volatile CountDownLatch scraped = new CountDownLatch(1);
    /** Holds the run until it has been scraped. */
    private final String url = server.page("/", 200, exchange -> scraped.await(1, TimeUnit.MINUTES) ? "ok" : "late");

    private Scrape last;

    LiveMetricsTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theLastScrapeCountsWhatTheSummaryDoesWithTransactionsApart() throws Exception {
        Engine.Outcome run = scrapedRun(
                plan(users(transaction(
                        "Both",
                        false,
                        get("Good \"ü\"\\", url),
                        get("Bad", server.page("/bad", 500, exchange -> "no"))))),
                "threadCount=3",
                "loops=7");

        assertThat(last.sum("proofload_response_seconds_count"))
                .isEqualTo(run.total().path("count").asDouble())
                .isEqualTo(42);
        assertThat(last.sum("proofload_response_seconds_count", "label=\"Good \\\"ü\\\"\\\\\"", "\"success\""))
                .isEqualTo(21);
        assertThat(last.sum("proofload_response_seconds_sum") * 1000 / 42)
                .isCloseTo(run.total().path("mean").asDouble(), within(0.01));
        assertThat(last.sum("proofload_transaction_seconds_count", "\"failure\""))
                .isEqualTo(21);
        assertThat(last.sum("proofload_errors_total", "kind=\"status\"")).isEqualTo(21);
        assertThat(last.sum("proofload_verdict", "\"fail\"")).isEqualTo(1);
        assertThat(run.console()).doesNotContain("None came");
        assertThatThrownBy(() -> Scrape.of("127.0.0.1", port)).isInstanceOf(ConnectException.class);
    }

    @Test
    void warmUpSamplesHaveSeriesOfTheirOwn() throws Exception {
        Engine.Outcome run = scrapedRun(
                plan(users(get("Page", server.slowPage("/quick", 20)), pause(1))),
                "threadCount=1",
                "duration=4",
                "warmUp=2");

        assertThat(last.sum("proofload_response_seconds_count"))
                .isEqualTo(run.total().path("count").asDouble());
        assertThat(last.sum("proofload_warm_up_response_seconds_count") + last.sum("proofload_response_seconds_count"))
                .isEqualTo(server.requests() - 1);
    }

    @Test
    void thePluginsOwnSeriesShareTheEndpointInAnyOrderAndOnEveryRunOfAJvm() throws Exception {
        for (int loops = 2; loops <= 4; loops++) {
            scraped = new CountDownLatch(1);
            Plans.Node group = users(get("Page", url));
            HashTree plan = loops == 3
                    ? Plans.planWithoutVerdict(
                            group, Plans.element(new VerdictListener(), "Verdict"), summaryListener())
                    : plan(summaryListener(), group);

            Engine.run(
                    plan,
                    engine -> {
                        Scrape.until("127.0.0.1", port, "proofload_users");
                        scraped.countDown();
                        last = Scrape.last(port);
                    },
                    "prometheus.port=" + port,
                    "threadCount=1",
                    "loops=" + (loops + 5),
                    "timeout=60000");

            assertThat(last.sum("jmeter_rt_summary_count", "label=\"Page\"")).isEqualTo(loops + 5);
            assertThat(last.sum("proofload_response_seconds_count")).isEqualTo(loops + 5);
        }
    }

    @Test
    void aVariableInANameCannotFloodEitherKindOfSeries() throws Exception {
        scrapedRun(plan(users(new Numbered()), summaryListener()), "threadCount=1", "loops=2100");

        assertThat(last.lines("proofload_response_seconds_count", "\"success\""))
                .hasSize(LabelCap.MOST_LABELS + 1);
        assertThat(last.sum("proofload_response_seconds_count")).isEqualTo(2100);
        assertThat(last.lines("jmeter_rt_summary_count")).hasSize(2000);
    }

    @Test
    void aUsersTokenIsInNoLabelAndTheSeriesThatItPartedAddUp() throws Exception {
        String script =
                "vars.put('token', 'hush-' + vars.iteration); SampleResult.sampleLabel = 'Use ' + vars.get('token')";

        scrapedRun(plan(users(Plans.groovy("Use", script)), summaryListener()), "threadCount=1", "loops=5");

        assertThat(last.sum("proofload_response_seconds_count", "label=\"Use ****\""))
                .isEqualTo(5);
        assertThat(last.sum("jmeter_rt_summary_count", "label=\"Use ****\"")).isEqualTo(5);
    }

    @Test
    void itListensOnlyOnTheAddressGiven() throws Exception {
        Engine.run(
                plan(users(get("Page", url))),
                engine -> {
                    Scrape.until("127.0.0.2", port, "proofload_users");
                    assertThatThrownBy(() -> Scrape.of("127.0.0.1", port)).isInstanceOf(ConnectException.class);
                    scraped.countDown();
                    last = Scrape.until("127.0.0.2", port, "proofload_verdict");
                },
                "prometheus.port=" + port,
                "prometheus.ip=127.0.0.2",
                "threadCount=1",
                "loops=1",
                "timeout=60000");

        assertThat(last.sum("proofload_response_seconds_count")).isEqualTo(1);
    }

    @Test
    void byDefaultAnotherAddressOfTheMachineIsRefusedAndAScraperThatLeftIsNotAwaitedForLong() throws Exception {
        Engine.Outcome run = Engine.run(
                plan(users(get("Page", url))),
                engine -> {
                    Scrape.until("127.0.0.1", port, "proofload_users");
                    assertThatThrownBy(() -> Scrape.of("127.0.0.2", port)).isInstanceOf(ConnectException.class);
                    scraped.countDown();
                },
                "prometheus.port=" + port,
                "prometheus.wait=1",
                "threadCount=1",
                "loops=1",
                "timeout=60000");

        assertThat(run.console()).contains("Waiting up to 1 s for the last scrape", "None came");
    }

    @Test
    void anEndpointThatNobodyScrapedDoesNotWait() throws Exception {
        scraped.countDown();
        Engine.Outcome run =
                Engine.run(plan(users(get("Page", url))), "prometheus.port=" + port, "threadCount=1", "loops=1");

        assertThat(run.console())
                .contains("Metrics: http://127.0.0.1:" + port, "Live: http://127.0.0.1:" + port + "/live")
                .doesNotContain("Waiting");
    }

    @Test
    void aStalledScraperHoldsUpNeitherUsersNorOtherScrapers() throws Exception {
        try (Socket stalled = new Socket()) {
            Engine.run(
                    plan(users(get("Page", url))),
                    engine -> {
                        Scrape.until("127.0.0.1", port, "proofload_users");
                        Failable.run(() -> {
                            stalled.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                            stalled.getOutputStream()
                                    .write("GET /metrics HTTP/1.1\r\n".getBytes(StandardCharsets.UTF_8));
                        });
                        scraped.countDown();
                        last = Scrape.last(port);
                    },
                    "prometheus.port=" + port,
                    "threadCount=2",
                    "loops=50",
                    "timeout=60000");
        }

        assertThat(last.sum("proofload_response_seconds_count", "\"success\"")).isEqualTo(100);
    }

    @Test
    void aNamedPortThatIsBusyStopsTheRunBeforeAnyLoad() throws Exception {
        try (ServerSocket busy = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            Engine.Outcome run =
                    Engine.run(plan(users(get("Page", url))), "prometheus.port=" + busy.getLocalPort(), "loops=1");

            assertThat(run.exitStatus()).isEqualTo(2);
            assertThat(run.findings()).contains("127.0.0.1:" + port, "prometheus.port");
            assertThat(server.requests()).isZero();
        }
    }

    @Test
    void aBusyDefaultPortIsOnlyANote() throws Exception {
        scraped.countDown();
        // An address that other runs on this machine do not use.
        try (ServerSocket busy = new ServerSocket(MonitorFields.USUAL_PORT, 1, InetAddress.getByName("127.0.0.3"))) {
            Engine.Outcome run = Engine.run(
                    plan(users(get("Page", url))),
                    "prometheus.port=",
                    "prometheus.ip=" + busy.getInetAddress().getHostAddress(),
                    "threadCount=1",
                    "loops=1",
                    "proofload.smoke=true");

            assertThat(run.verdict()).isEqualTo("pass");
            assertThat(run.findingCodes()).contains("metrics-not-served");
        }
    }

    /** Gives every sample a name of its own. */
    public static final class Numbered extends AbstractSampler {
        @Override
        public SampleResult sample(Entry entry) {
            SampleResult result = SampleResult.createTestSample(1);
            result.setSampleLabel("Item " + getThreadContext().getVariables().getIteration());
            result.setResponseOK();
            return result;
        }
    }

    private Engine.Outcome scrapedRun(HashTree plan, String... properties) throws Exception {
        // A set-up group holds the load back without being counted.
        HashTree gate = Plans.planWithoutVerdict(Plans.stockGroup(new SetupThreadGroup(), 1, 1, get("Gate", url)));
        plan.getTree(plan.getArray()[0]).add(gate.getTree(gate.getArray()[0]));
        return Engine.run(
                plan,
                engine -> {
                    Scrape.until("127.0.0.1", port, "proofload_users");
                    scraped.countDown();
                    last = Scrape.last(port);
                },
                ArrayUtils.addAll(properties, "prometheus.port=" + port, "timeout=60000"));
    }

    private static PrometheusListener summaryListener() {
        ListenerCollectorConfig summary = new ListenerCollectorConfig();
        summary.setMetricName("jmeter_rt_summary");
        summary.setType("SUMMARY");
        summary.setLabels("label");
        PrometheusListener listener = Plans.element(new PrometheusListener(), "Prometheus");
        listener.setCollectorConfigs(List.of(summary));
        return listener;
    }
}
