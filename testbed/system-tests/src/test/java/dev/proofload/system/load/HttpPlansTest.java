package dev.proofload.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The five HTTP plans against their demos. They run as smoke runs, so that a busy machine changes no verdict. */
class HttpPlansTest {
    @ParameterizedTest
    @CsvSource({"http-ramp, 20", "sso-sweep, 120", "form-login, 20", "account-mix, 50", "calculator, 20"})
    void aHealthyTargetPassesTwiceOver(String plan, int samples) throws Exception {
        for (int round = 0; round < 2; round++) {
            Outcome run = run(plan, "threadCount=4", "loops=5");

            assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
            assertThat(run.total().path("count").asInt()).isEqualTo(samples);
        }
    }

    @ParameterizedTest
    @CsvSource({"http-ramp, 1", "sso-sweep, 6", "form-login, 1", "account-mix, 5", "calculator, 4"})
    void everyWrongAnswerIsOneError(String plan, int labels) throws Exception {
        try (RunningDemo demo = Demos.start(demoOf(plan), "--wrongEvery=7")) {
            Outcome run = run(demo, plan, "threadCount=4", "loops=150");

            int planted = Integer.parseInt(IOUtils.toString(
                    URI.create(demo.addresses().get(0) + "/demo/wrong-answers"), StandardCharsets.UTF_8));
            assertThat(planted).isEqualTo(run.total().path("count").asInt() / 7);
            assertThat(run.total().path("errors").asInt()).as(run.console()).isEqualTo(planted);
            assertThat(run.summary().at("/errorKinds/assertion").asInt()).isEqualTo(planted);
            assertThat(run.summary().path("labels"))
                    .hasSize(labels)
                    .allMatch(label -> label.path("errors").asInt() > 0);
            assertThat(run.verdict()).isEqualTo("fail");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http-ramp", "sso-sweep", "form-login", "account-mix", "calculator"})
    void everyShapeRuns(String plan) throws Exception {
        for (String shape : List.of(
                "steps=2,7 stepDuration=0.2",
                "threadCount=2 spikeUsers=9 spikeDuration=0.15",
                "threadCount=4 rate=50 loops=3",
                "threadCount=2 shape=breakpoint stepDuration=0.3 proofload.limits=p95<20s")) {
            Outcome run = run(plan, shape.split(" "));

            assertThat(run.exitStatus()).as(shape + run.console()).isIn(0, 3);
            assertThat(run.total().path("count").asInt()).as(shape).isPositive();
            assertThat(run.total().path("errors").asInt()).as(shape).isZero();
        }
    }

    @Test
    void theSweepReportsEachEndpointAtEachLevel() throws Exception {
        Outcome run = run("sso-sweep", "steps=2,5", "stepRequests=10,20");

        JsonNode batches = run.summary().at("/steps/batches");
        assertThat(batches)
                .extracting(batch ->
                        batch.path("label").asText() + " " + batch.path("users") + "/" + batch.path("requests"))
                .containsExactlyElementsOf(
                        List.of("users", "users/authorize", "users/ban", "users/unban", "logs", "websites").stream()
                                .flatMap(label -> List.of(label + " 2/10", label + " 5/20").stream())
                                .toList());
        assertThat(run.console()).contains("ms across all");
    }

    @Test
    void aWrongAdministratorStopsTheSweepBeforeItsLoad() throws Exception {
        Outcome run = run("sso-sweep", "adminPassword=not \"the\" password");

        assertThat(run.findings()).contains("Log in as the administrator", "403");
        assertThat(run.total().path("count").asInt()).isZero();
        assertThat(run.verdict()).isEqualTo("fail");
    }

    @ParameterizedTest
    @CsvSource({
        "sso-sweep, adminEmail=",
        "calculator, operator=modulo",
        "calculator, scheme=htp",
        "form-login, host=a b"
    })
    void aBadSettingIsRefusedBeforeAnyLoad(String plan, String setting) throws Exception {
        Outcome run = run(plan, setting);

        assertThat(run.exitStatus()).as(run.console()).isEqualTo(2);
        assertThat(run.total().path("count").asInt()).isZero();
    }

    @Test
    void formLoginRequiresAThousandLoginsASecondUnlessToldOtherwise() throws Exception {
        Outcome own = run("form-login", "proofload.smoke=false", "threadCount=2", "rate=10");
        Outcome other = run("form-login", "proofload.smoke=false", "threadCount=2", "rate=10", "limits=count == 10");

        assertThat(own.findings()).contains("throughput >= 1000/s");
        assertThat(own.verdict()).isNotEqualTo("pass");
        assertThat(other.findingCodes()).as(other.console()).doesNotContain("limit-broken");
        assertThat(other.console()).doesNotContain("1000/s");
    }

    /** The answers are written out here, so that the plan and the demo cannot share a mistake. */
    @ParameterizedTest
    @CsvSource({
        "divide, 7, 2, 3, pass",
        "divide, 7, 2, 3.5, fail",
        "divide, -7, 2, -3, pass",
        "divide, 7, 0, error input, pass",
        "divide, 7.0, 0, Infinity, pass",
        "divide, 0.0, 0, NaN, pass",
        "add, 9223372036854775807, 1, -9223372036854775808, pass",
        "add, 9223372036854775806, 1, 9223372036854775806, fail",
        "multiply, 1e+5, 100000, 10000000000, pass",
        "subtract, 0.5, 2, -1.5, pass",
        "add, a&b, 1, error input, pass",
        "add, 1, 1, error input, fail"
    })
    void theCalculatorsRulesAreHeld(String operator, String left, String right, String reply, String verdict)
            throws Exception {
        try (WebServer server = new WebServer()) {
            String port = "port="
                    + URI.create(server.page("/", 200, exchange -> reply)).getPort();

            Outcome run = run(
                    "calculator",
                    port,
                    "threadCount=1",
                    "loops=1",
                    "operator=" + operator,
                    "operand1=" + left,
                    "operand2=" + right);

            assertThat(server.requests()).as(run.console()).isEqualTo(1);
            assertThat(run.verdict()).as(run.console()).isEqualTo(verdict);
        }
    }

    @Test
    void theSameSeedAsksTheSameSums() throws Exception {
        assertThat(sums(5))
                .hasSize(20)
                .doesNotHaveDuplicates()
                .isEqualTo(sums(5))
                .isNotEqualTo(sums(6));
    }

    private static List<String> sums(int seed) throws Exception {
        List<String> asked = new CopyOnWriteArrayList<>();
        try (WebServer server = new WebServer()) {
            String url = server.page(
                    "/",
                    200,
                    exchange ->
                            String.valueOf(asked.add(exchange.getRequestURI().toString())));
            run("calculator", "port=" + URI.create(url).getPort(), "threadCount=2", "loops=10", "seed=" + seed);
        }
        return asked.stream().sorted().toList();
    }

    private static String demoOf(String plan) {
        return DemoCatalog.of(Product.HOME).plan(plan).orElseThrow().demo();
    }

    private static Outcome run(String plan, String... settings) throws Exception {
        return run(Demos.shared(demoOf(plan)), plan, settings);
    }

    private static Outcome run(RunningDemo demo, String plan, String... settings) throws Exception {
        List<String> all = new ArrayList<>(List.of("proofload.smoke=true", "rampUpPeriod=0"));
        Demos.parameters(demo, plan).forEach((name, value) -> all.add(name + "=" + value));
        all.addAll(List.of(settings));
        return Engine.run(Product.plan(plan), all.toArray(String[]::new));
    }
}
