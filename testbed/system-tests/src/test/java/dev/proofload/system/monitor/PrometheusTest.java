package dev.proofload.system.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.system.vaadin.Bookstore;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped plans under real Prometheus and node_exporter. */
class PrometheusTest {
    private static Monitoring monitoring;

    private final Instant start = Instant.now();
    private final List<String> runIds = new ArrayList<>();

    @BeforeAll
    static void startPrometheus() {
        monitoring = new Monitoring(Map.of());
        monitoring.awaitScraping();
    }

    @AfterAll
    static void stopPrometheus() {
        if (monitoring != null) {
            monitoring.close();
        }
    }

    @Test
    void aVaadinRunAnswersItsDashboardTheResourcesDashboardAndQueriesOfThePluginsSeries() throws Exception {
        Engine.Outcome run = run(
                Bookstore.changed(),
                "order-creation",
                "loops=3",
                "thinkScale=0.1",
                "loginWait=0",
                "monitorSeries=bookstore.order.save,jvm_classes_loaded_classes");
        JsonNode resources = run.summary().path("resources");

        assertEveryQueryIsAnswered("vaadin", "resources");
        assertThat(monitoring.answersSince(
                        start, "sum(jmeter_rt_summary{label=~\"Open order list\", quantile=\"0.5\"})"))
                .isTrue();
        assertThat(resources.at("/timers/bookstore.order.save/count").asInt())
                .isEqualTo(run.label("Click Save").path("count").asInt())
                .isPositive();
        assertThat(resources.path("cpuPercent").asDouble()).isBetween(0.01, 110.0);
        assertThat(resources.path("heapMax").asDouble()).isCloseTo(2L << 30, withinPercentage(10));
        assertThat(resources.at("/targets/1/memoryPercent").asDouble()).isBetween(0.1, 100.0);
        assertThat(run.summary().at("/profiles/sources/0/cpu/flat")).hasSize(10);
    }

    @Test
    void anHttpRunWithAWarmUpARateAndWrongAnswersAnswersTheOverviewAndCapacityDashboards() throws Exception {
        try (RunningDemo demo = Demos.start("calculator", "--wrongEvery=10")) {
            run(demo, "calculator", "duration=16", "warmUp=7", "rate=50", "monitorProfile=");
        }

        assertEveryQueryIsAnswered("overview", "capacity");
    }

    @Test
    @Tag("release") // Go may first have to compile pprof.
    void aGoProgramsResourcesAndProfilesAreRead() throws Exception {
        Programs.need("go");
        // Prometheus is a Go program, and this query keeps it busy.
        String url = monitoring.prometheus + "/api/v1/query_range?query=sin(vector(time()))&start=0&end=10000&step=1";
        Engine.Outcome run = Engine.run(
                Plans.plan(Plans.users(Plans.get("Query", url))),
                "threadCount=1",
                "duration=4",
                "monitor=" + monitoring.prometheus + "/metrics",
                "monitorProfile=" + monitoring.prometheus + "/debug/pprof");
        JsonNode profile = run.summary().at("/profiles/sources/0");

        assertThat(profile.at("/cpu/flat")).as(run.findings()).hasSize(10);
        assertThat(profile.at("/cpu/cumulative/0/cumulativePercent").asDouble()).isBetween(20.0, 100.1);
        assertThat(profile.at("/allocation/cumulative").toString()).contains("net/http");
        assertThat(run.folder().path().resolve("profile-1/cpu-1.pb.gz")).isNotEmptyFile();
        assertThat(run.summary().at("/resources/goroutines").asDouble()).isPositive();
        assertThat(run.summary().at("/resources/heapUsed").asDouble()).isPositive();
        assertThat(run.summary().at("/resources/cpuPercent").asDouble()).isPositive();
    }

    @Test
    void aTwoPhaseCommitRunAnswersTheAtomicityDashboard() throws Exception {
        runShipped("two-phase-commit", "duration=10", "rate=20", "monitorProfile=");

        assertEveryQueryIsAnswered("atomicity");
    }

    @Test
    void anMqttRunAndAGrpcStreamAnswerTheirDashboard() throws Exception {
        // On the wire, a unary reply is a stream of one message.
        String schema = Files.readString(Product.HOME.plans().resolve("data/store.proto"))
                .replace("(CreateResponse)", "(stream CreateResponse)");
        Path streaming = Files.writeString(Product.scratch("proto").resolve("store.proto"), schema);
        runShipped("grpc-ramp", "duration=8", "rate=20", "monitorProfile=", "grpcProto=" + streaming);
        runShipped("mqtt-ramp", "duration=8", "rate=20", "monitorProfile=");

        assertEveryQueryIsAnswered("mqtt-grpc");
    }

    private Engine.Outcome runShipped(String plan, String... properties) throws Exception {
        return run(
                Demos.shared(
                        DemoCatalog.of(Product.HOME).plan(plan).orElseThrow().demo()),
                plan,
                properties);
    }

    /** Runs the plan while Prometheus scrapes it, and requires that Prometheus then agrees with the summary. */
    private Engine.Outcome run(RunningDemo demo, String plan, String... properties) throws Exception {
        Map<String, String> parameters = new HashMap<>(demo.parameters());
        parameters.putAll(Demos.parameters(demo, plan));
        parameters.merge("monitor", monitoring.nodeExporter, (own, node) -> own + "," + node);
        parameters.putAll(Map.of(
                "prometheus.port",
                "" + monitoring.runPort,
                "threadCount",
                "3",
                "rampUpPeriod",
                "1",
                "proofload.smoke",
                "true"));
        String[] common = parameters.entrySet().stream().map(String::valueOf).toArray(String[]::new);
        Engine.Outcome run = Engine.run(Product.plan(plan), ArrayUtils.addAll(common, properties));
        String id = run.folder().readInfo().id();
        runIds.add(id);

        String last = "last_over_time(proofload_%s{run=\"" + id + "\"%s}[10m])";
        await(run.console())
                .until(() -> monitoring.values(last.formatted("verdict", "")).size() == 1);
        assertThat(monitoring.values("sum(" + last.formatted("response_seconds_count", "") + ")"))
                .containsExactly(run.total().path("count").asDouble());
        assertThat(monitoring.values("sum(" + last.formatted("errors_total", "") + ")"))
                .containsExactly(run.total().path("errors").asDouble());
        assertP95InItsBucket(run, "sum by (le) (" + last.formatted("response_seconds_bucket", "") + ")");
        return run;
    }

    /** Fewer than 95% lie at or below any bound under the summary's p95, and at least 95% at or below any over it. */
    private void assertP95InItsBucket(Engine.Outcome run, String buckets) throws IOException {
        double p95 = run.total().path("p95").asDouble() / 1000;
        double estimate =
                monitoring.values("histogram_quantile(0.95, " + buckets + ")").get(0);
        assertThat(monitoring.labels(buckets, "le"))
                .hasSizeGreaterThan(20)
                .map(bound -> Double.parseDouble(bound.replace("Inf", "Infinity")))
                .as("no bucket's bound between %s and %s", p95, estimate)
                .noneMatch(bound -> bound > Math.min(p95, estimate) * 1.02 && bound < Math.max(p95, estimate) / 1.02);
    }

    private void assertEveryQueryIsAnswered(String... dashboards) throws IOException {
        List<String> unanswered = new ArrayList<>();
        for (String dashboard : dashboards) {
            List<String> queries = Dashboards.queries(Dashboards.read(dashboard), String.join("|", runIds));
            assertThat(queries).hasSizeGreaterThan(8);
            for (String query : queries) {
                if (!monitoring.answersSince(start, query) && !isAboutADeviceThatIsNotThere(query)) {
                    unanswered.add(query);
                }
            }
        }
        assertThat(unanswered).isEmpty();
    }

    /** A sandbox may have no disk and no network but loopback. */
    private boolean isAboutADeviceThatIsNotThere(String query) throws IOException {
        String real = "{device!~\"lo|(loop|ram|dm-|md|veth|docker|br-|bond).*\"}";
        return (query.contains("_disk_")
                        && monitoring
                                .values("node_disk_read_bytes_total" + real)
                                .isEmpty())
                || (query.contains("_network_")
                        && monitoring
                                .values("node_network_receive_bytes_total" + real)
                                .isEmpty());
    }
}
