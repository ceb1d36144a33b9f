package dev.proofload.invariants.jmeter;

import static dev.proofload.invariants.jmeter.InvariantsTest.STOCK;
import static dev.proofload.invariants.jmeter.InvariantsTest.figure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What depends on the sampler is tried on our HTTP request and on JMeter's. */
class RetryTest {
    private static final String OURS = """
            steps:
              - name: Buy
                post: /stock/bolts/buy
                body: ${idempotencyKey} ${__UUID()}
            """;
    private static final String JMETERS = """
            steps:
              - name: Buy
                element: HTTPSamplerProxy
                gui: HttpTestSampleGui
                properties:
                  HTTPSampler.path: ${url}/stock/bolts/buy?${__UUID()}
                  HTTPSampler.method: POST
                  HTTPSampler.use_keepalive: true
            """;

    private final TinyStore store = new TinyStore();

    @TempDir
    Path folder;

    RetryTest() throws IOException {}

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {OURS, JMETERS})
    void aLostReplyIsAskedForAgainByTheSameRequestAsOneSample(String step) throws Exception {
        store.dropsReply = number -> number % 3 != 0;

        Engine.Outcome run = run(step, "{times: 2, pause: 60ms}", "loops=2").assertExit(0);

        assertThat(store.purchases).hasSize(6);
        assertThat(store.purchases.stream().distinct())
                .hasSize(2)
                .allMatch(purchase -> purchase.matches("[\\w-]{36} .*"));
        assertThat(store.stock).containsEntry("bolts", 998);
        assertThat(figure(run, "stock", "acknowledged")).isEqualTo(2);
        assertThat(run.label("Buy").path("count").asInt()).isEqualTo(2);
        assertThat(run.label("Buy").path("min").asDouble()).isGreaterThanOrEqualTo(118);
    }

    @ParameterizedTest
    @ValueSource(strings = {OURS, JMETERS})
    void aStoreThatIgnoresTheKeyDoublesTheEffect(String step) throws Exception {
        store.honoursKeys = false;
        store.dropsReply = number -> number == 1;

        assertThat(figure(run(step, "{pause: 0}", "loops=3").assertExit(1), "stock", "off"))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {OURS, JMETERS})
    void bothCopiesAreInFlightAtOnce(String step) throws Exception {
        CyclicBarrier both = new CyclicBarrier(2);
        store.before = path -> path.endsWith("buy") && both.await(1, TimeUnit.MINUTES) == 0 ? 409 : 0;

        Engine.Outcome run = run(step, "{times: 0, twice: 100%}", "loops=5").assertExit(0);

        assertThat(figure(run, "stock", "acknowledged")).isEqualTo(5);
        assertThat(store.stock).containsEntry("bolts", 995);
    }

    @ParameterizedTest
    @CsvSource({"true,0", "false,5"})
    void theShareIsSentTwiceWithOneKey(boolean honoursKeys, int off) throws Exception {
        store.honoursKeys = honoursKeys;

        Engine.Outcome run = run(OURS, "{twice: 25%}", "threadCount=10", "loops=2");

        assertThat(store.purchases).hasSize(25);
        assertThat(store.purchases.stream().distinct()).hasSize(20);
        assertThat(figure(run, "stock", "off")).isEqualTo(off);
    }

    @ParameterizedTest
    @ValueSource(strings = {OURS, JMETERS})
    void aKeyThatTheRequestDrawsIsTheOneRecorded(String step) throws Exception {
        store.stock.putAll(Map.of("1", 50, "2", 50, "3", 50, "4", 50));

        Engine.Outcome run = store.run(
                        folder,
                        STOCK.replace("[bolts, nuts]", "1..4")
                                + step.replace("bolts", "${__Random(1,4,item)}").replace("${idempotencyKey}", "")
                                + "    effects: {invariant: stock, key: '${item}', add: -1}\n",
                        "loops=30")
                .assertExit(0);

        assertThat(figure(run, "stock", "acknowledged")).isEqualTo(30);
    }

    @Test
    void aRefusalAfterALostReplyLeavesTheOutcomeUnknown() throws Exception {
        store.dropsReply = number -> number == 2;
        store.before = path -> path.endsWith("buy") && store.purchases.size() == 2 ? 409 : 0;

        Engine.Outcome run = run(OURS, "{times: 3, pause: 0}", "loops=2").assertExit(1);

        assertThat(store.requests)
                .filteredOn(request -> request.endsWith("buy"))
                .hasSize(5);
        assertThat(figure(run, "stock", "unknown")).isEqualTo(1);
        assertThat(run.findingCodes()).doesNotContain("invariant-broken");
        assertThat(run.console()).contains("connection-reset");
    }

    @Test
    void aWrongAnswerIsNotSentAgain() throws Exception {
        run(OURS + "    expect: {text: thanks}\n", "{pause: 0}").assertExit(1);

        assertThat(store.purchases).hasSize(1);
    }

    @Test
    void aStepWithoutEffectsIsRetriedToo() throws Exception {
        store.dropsReply = number -> number == 1;

        store.run(folder, OURS + "    retry: 1\n").assertExit(0);

        assertThat(store.purchases).hasSize(2);
    }

    private Engine.Outcome run(String step, String retry, String... properties) throws Exception {
        return store.run(
                folder,
                STOCK + step + "    effects: {invariant: stock, key: bolts, add: -1}\n    retry: " + retry + "\n",
                properties);
    }
}
