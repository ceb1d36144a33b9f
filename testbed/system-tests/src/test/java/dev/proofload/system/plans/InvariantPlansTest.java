package dev.proofload.system.plans;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped plans with invariants, against their demos. The demo's own counts are the witness. */
class InvariantPlansTest {
    private static RunningDemo warehouse;
    private static RunningDemo bank;

    @BeforeAll
    static void start() {
        warehouse = Demos.start("warehouse", "--stock=20");
        bank = Demos.start("bank", "--balance=1000000");
    }

    @AfterAll
    static void stop() {
        Stream.of(warehouse, bank).filter(Objects::nonNull).forEach(RunningDemo::close);
    }

    /** Sixty purchases for a stock of twenty, where a defect strikes on every fifth chance. */
    @ParameterizedTest
    @CsvSource({"none,20,0,0,0", "lost-update,24,4,0,0", "oversold,28,0,1,0", "duplicate-ticket,20,0,0,4"})
    void oversellFindsEachDefectAndNothingElse(String defect, int sold, int off, int belowMin, int duplicates)
            throws Exception {
        Engine.Outcome run =
                run("oversell", defect, "threadCount=4", "loops=15").assertExit(defect.equals("none") ? 0 : 1);

        assertThat(read(warehouse, "/stock/bolts").path("sold").asInt()).isEqualTo(sold);
        assertThat(figures(run, "stock", "acknowledged", "refused", "off", "belowMin"))
                .containsExactly(sold, 60 - sold, off, belowMin);
        assertThat(figures(run, "tickets", "duplicateClaims")).containsExactly(duplicates);
    }

    @Test
    void oversellNeedsNeitherTicketsNorARestock() throws Exception {
        String nuts = warehouse.addresses().get(0) + "/stock/nuts";

        Engine.Outcome run = run(
                        "oversell",
                        "none",
                        "buyUrl=" + nuts + "/buy",
                        "stockUrl=" + nuts,
                        "threadCount=2",
                        "loops=3",
                        "ticketPath=",
                        "restockUrl=")
                .assertExit(0);

        assertThat(figures(run, "stock", "acknowledged")).containsExactly(6);
        assertThat(run.summary().path("invariants").has("tickets")).isFalse();
    }

    @Test
    void staleReadsPassesAStoreThatGivesTheLatestWrite() throws Exception {
        Engine.Outcome run =
                run("stale-reads", "none", "threadCount=4", "loops=20").assertExit(0);

        assertThat(run.summary().at("/invariants/values/checked").asInt()).isGreaterThanOrEqualTo(80);
    }

    @Test
    void staleReadsFindsEveryReadFromAnOutdatedCache() throws Exception {
        Engine.Outcome run = run("stale-reads", "stale-cache", "keys=cached1..cached5", "threadCount=1", "loops=10")
                .assertExit(1);

        assertThat(figures(run, "values", "staleReads", "unwrittenReads")).containsExactly(10, 0);
    }

    @Test
    void aTransferThatIsSentAgainIsMadeOnce() throws Exception {
        JsonNode before = read(bank, "/demo/counts");

        Engine.Outcome run = run("transfers", "none", "duration=2", "dropAt=500ms", "dropFor=300ms", "twice=50%")
                .assertExit(0);

        List<Integer> counted = figures(run, "accounts", "operations", "acknowledged", "unknown");
        assertThat(rise(before, "requests")).isGreaterThan(counted.get(0));
        assertThat(rise(before, "transfers")).isBetween(counted.get(1), counted.get(1) + counted.get(2));
    }

    /** One transfer in twenty is sent twice, and one in five is half done. */
    @ParameterizedTest
    @CsvSource({"ignores-keys,21,14,0", "half-transfer,20,28,28"})
    void transfersFindsEachDefect(String defect, int made, int off, int missing) throws Exception {
        JsonNode before = read(bank, "/demo/counts");

        Engine.Outcome run = run("transfers", defect, "threadCount=2", "loops=10", "amounts=7", "dropAt=1h")
                .assertExit(1);

        assertThat(rise(before, "transfers")).isEqualTo(made);
        assertThat(rise(before, "total")).isEqualTo(-missing);
        assertThat(figures(run, "accounts", "acknowledged", "off", "sumDrift")).containsExactly(20, off, missing);
    }

    @Tag("release")
    @Test
    void droppedRepliesAloneShowABankThatIgnoresKeys() throws Exception {
        JsonNode before = read(bank, "/demo/counts");

        Engine.Outcome run = run("transfers", "ignores-keys", "duration=8", "dropAt=3s", "dropFor=2s", "twice=0%")
                .assertExit(1);

        List<Integer> counted = figures(run, "accounts", "off", "acknowledged", "resent");
        assertThat(counted.get(0)).isPositive();
        assertThat(rise(before, "transfers")).isEqualTo(counted.get(1) + counted.get(2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            transfers   | accounts=7                           | at least 2 values
            transfers   | amounts=9..1                         | counts upwards
            transfers   | transferBody=from={form}&to={to}     | no {from} in transferUrl or transferBody
            stale-reads | writeBody=hello                      | no {value} in writeUrl or writeBody
            oversell    | quantity=some                        | some
            """)
    void aParameterThatCouldOnlyMisleadIsRefusedBeforeTheLoad(String plan, String parameter, String words)
            throws Exception {
        Engine.Outcome run = run(plan, "none", parameter);

        assertThat(run.assertExit(2).findings()).contains(words);
        assertThat(run.total().path("count").asInt()).isZero();
    }

    private static Engine.Outcome run(String plan, String defect, String... parameters) throws Exception {
        RunningDemo demo = plan.equals("transfers") ? bank : warehouse;
        Demos.plant(demo, defect, 5);
        return Engine.run(
                Product.plan(plan),
                Stream.of(
                                Demos.parameters(demo, plan).entrySet().stream().map(String::valueOf),
                                Stream.of("proofload.smoke=true", "rampUpPeriod=0", "settle=50"),
                                Stream.of(parameters))
                        .flatMap(some -> some)
                        .toArray(String[]::new));
    }

    private static List<Integer> figures(Engine.Outcome run, String invariant, String... names) {
        return Stream.of(names)
                .map(name -> run.summary()
                        .path("invariants")
                        .path(invariant)
                        .path(name)
                        .asInt())
                .toList();
    }

    private static int rise(JsonNode before, String count) throws IOException {
        return read(bank, "/demo/counts").path(count).asInt()
                - before.path(count).asInt();
    }

    private static JsonNode read(RunningDemo demo, String path) throws IOException {
        return StrictJson.parse(IOUtils.toString(URI.create(demo.addresses().get(0) + path), StandardCharsets.UTF_8));
    }
}
