package dev.proofload.invariants.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.plan.PlanLoader;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Scrape;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvariantsTest {
    static final String STOCK = """
            invariants:
              - name: stock
                kind: counter
                keys: [bolts, nuts]
                min: 0
                read:
                  url: ${url}/stock/{key}
                  valuePath: $.left
            """;
    static final String BUY = """
            steps:
              - name: Buy
                post: /stock/bolts/buy
                effects: {invariant: stock, key: bolts, add: -1}
            """;
    static final String EXAMPLE = STOCK + """
              - name: tickets
                kind: unique
              - name: memo
                kind: register
                staleAfter: 0ms
            steps:
              - name: Buy
                post: /stock/bolts/buy
                abortCodes: 409
                retry:
                  times: 2
                  keyHeader: Idempotency-Key
                effects:
                  - invariant: stock
                    key: bolts
                    add: -1
                  - invariant: tickets
                    claim: $.ticket
              - name: Write memo
                put: /memo/a
                json:
                  text: ${writeValue}
                effects:
                  - invariant: memo
                    key: a
                    write: ${writeValue}
              - name: Read memo
                get: /memo/a
                effects:
                  - invariant: memo
                    key: a
                    read: $.text
            """;

    private final TinyStore store = new TinyStore();

    @TempDir
    Path folder;

    InvariantsTest() throws IOException {}

    @AfterEach
    void close() {
        store.close();
    }

    static long figure(Engine.Outcome run, String invariant, String name) {
        return run.summary().path("invariants").path(invariant).path(name).asLong();
    }

    @Test
    void aStoreThatIsRightPassesAndItsRefusalsAreNoErrors() throws Exception {
        store.stock.put("bolts", 25);

        Engine.Outcome run =
                store.run(folder, EXAMPLE, "threadCount=4", "loops=10").assertExit(0);

        assertThat(figure(run, "stock", "acknowledged")).isEqualTo(25);
        assertThat(figure(run, "stock", "refused")).isEqualTo(15);
        assertThat(figure(run, "memo", "acknowledged")).isEqualTo(80);
        assertThat(run.total().path("count").asInt()).isEqualTo(120);
        assertThat(run.total().path("errors").asInt()).isZero();
    }

    @Test
    void eachPlantedDefectIsCounted() throws Exception {
        store.losesUpdate = number -> number % 3 == 0;
        store.repeatsTickets = true;
        store.keepsFirstMemo = true;

        Engine.Outcome run = store.run(folder, EXAMPLE, "loops=6").assertExit(1);

        assertThat(figure(run, "stock", "off")).isEqualTo(2);
        assertThat(figure(run, "tickets", "duplicateClaims")).isEqualTo(3);
        assertThat(figure(run, "memo", "staleReads")).isEqualTo(5);
    }

    @Test
    void theLastScrapeHasTheInvariantsFiguresAndTheFault() throws Exception {
        store.losesUpdate = number -> number % 3 == 0;
        store.repeatsTickets = true;
        int port = WebServer.closedPort();
        // A run waits for a last scrape only if it has been scraped before.
        store.before =
                path -> Scrape.until("127.0.0.1", port, "proofload_").text().isEmpty() ? 500 : 0;
        CompletableFuture<Scrape> last = CompletableFuture.supplyAsync(() -> Scrape.last(port));

        store.run(
                        folder,
                        EXAMPLE + "faults: [{name: pause, at: 0s, run: 'true'}]",
                        "loops=6",
                        "prometheus.port=" + port)
                .assertExit(1);

        assertThat(last.get().sum("proofload_invariants_acknowledged_total", "invariant=\"stock\""))
                .isEqualTo(6);
        assertThat(last.get().sum("proofload_invariants_off", "invariant=\"stock\""))
                .isEqualTo(2);
        assertThat(last.get().sum("proofload_invariants_duplicate_claims_total", "invariant=\"tickets\""))
                .isEqualTo(3);
        assertThat(last.get().sum("proofload_faults_started_total", "fault=\"pause\""))
                .isEqualTo(1);
        assertThat(last.get().sum("proofload_faults_active", "fault=\"pause\"")).isZero();
    }

    @Test
    void keysAreReadBetweenTheSetUpAndTheTearDownWithWhatTheSetUpKept() throws Exception {
        Engine.Outcome run = store.run(
                        folder,
                        STOCK.replace("[bolts, nuts]", "bolts").replace("/{key}", "/{key}?by=${who}") + BUY + """
                setUp:
                  - put: /stock/bolts
                    body: 7
                    keep: {who: $.name}
                  - post: /stock/bolts/buy
                    effects: {invariant: stock, add: -1}
                tearDown:
                  - delete: /stock/bolts
                """)
                .assertExit(0);

        assertThat(figure(run, "stock", "operations")).isEqualTo(1);
        assertThat(store.requests)
                .containsExactly(
                        "PUT /stock/bolts",
                        "POST /stock/bolts/buy",
                        "GET /stock/bolts",
                        "POST /stock/bolts/buy",
                        "GET /stock/bolts",
                        "GET /stock/bolts",
                        "DELETE /stock/bolts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{url: '${url}/stock', keyPath: $.id, valuePath: $.left}",
                "{type: groovy, script: \"new groovy.json.JsonSlurper().parse(new URL('${url}/stock/' + key)).left\"}"
            })
    void otherReadersFindALostUpdate(String reader) throws Exception {
        store.losesUpdate = number -> number == 2;

        Engine.Outcome run = store.run(
                        folder,
                        STOCK.replaceFirst("(?s)read:.*", "read: ") + reader + "\n"
                                + BUY.replace("add: -1", "add: $.delta"),
                        "loops=3")
                .assertExit(1);

        assertThat(figure(run, "stock", "off")).isEqualTo(1);
    }

    @Test
    void anAmountThatNoReplyToldLeavesItsKeyUnjudged() throws Exception {
        store.dropsReply = number -> number == 2;

        Engine.Outcome run = store.run(folder, STOCK + BUY.replace("add: -1", "add: $.delta"), "loops=3");

        assertThat(run.findingCodes()).doesNotContain("invariant-broken");
        assertThat(run.findings()).contains("whose amount no reply told");
    }

    @ParameterizedTest
    @ValueSource(ints = {503, 404})
    void theFinalReadWaitsForAStoreThatIsRestarting(int status) throws Exception {
        AtomicInteger reads = new AtomicInteger();
        store.before = path -> !store.purchases.isEmpty() && reads.incrementAndGet() <= 6 ? status : 0;

        store.run(folder, STOCK + BUY).assertExit(0);

        assertThat(reads).hasValueGreaterThan(6);
    }

    @Test
    void theFinalReadWaitsUntilTheValuesHaveStoppedChanging() throws Exception {
        store.losesUpdate = number -> true;
        AtomicInteger applied = new AtomicInteger();
        store.before = path -> {
            if (path.equals("/stock/bolts") && applied.get() < store.purchases.size()) {
                store.stock.put("bolts", 1000 - applied.incrementAndGet());
            }
            return 0;
        };

        store.run(folder, STOCK + BUY, "loops=4").assertExit(0);
    }

    @Test
    void aStoreThatStaysDownIsInconclusive() throws Exception {
        store.before = path -> store.purchases.isEmpty() ? 0 : 503;

        Engine.Outcome run = store.run(folder, STOCK + BUY, "recovery=0");

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("status 503");
    }

    @Test
    void aReaderThatNeverFindsAKeyRaisesNoAlarm() throws Exception {
        Engine.Outcome run = store.run(folder, STOCK.replace("/{key}", "/no-{key}") + BUY);

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("found no key");
    }

    @Test
    void noLoadIsSentWhenTheFirstReadFails() throws Exception {
        store.before = path -> 503;

        Engine.Outcome run = store.run(folder, STOCK + BUY);

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findings()).contains("No load was sent", "status 503");
        assertThat(store.requests).allMatch(request -> request.startsWith("GET"));
    }

    @Test
    void operationsOfTheWarmUpCount() throws Exception {
        store.losesUpdate = number -> number == 2;

        Engine.Outcome run =
                store.run(folder, STOCK + BUY, "loops=3", "warmUp=1h").assertExit(1);

        assertThat(run.total().path("count").asInt()).isZero();
        assertThat(figure(run, "stock", "acknowledged")).isEqualTo(3);
        assertThat(figure(run, "stock", "off")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "    retry: {times: 5, twice: 100%}\n"})
    void aRequestThatStopCutsOffIsUnknown(String retry) throws Exception {
        CountDownLatch arrived = new CountDownLatch(1);
        store.before = path -> {
            if (path.endsWith("buy")) {
                store.stock.put("bolts", 999);
                arrived.countDown();
                new CountDownLatch(1).await();
            }
            return 0;
        };
        Engine.boot();

        Engine.Outcome run = Engine.run(
                PlanLoader.load(store.write(folder, STOCK + BUY + retry)),
                engine -> {
                    Uninterruptibles.awaitUninterruptibly(arrived, 1, TimeUnit.MINUTES);
                    engine.stopTest(true);
                },
                store.quick());

        assertThat(figure(run, "stock", "unknown")).isEqualTo(1);
        assertThat(run.findingCodes()).doesNotContain("invariant-broken", "element-crashed");
    }

    @Test
    void aPauseBeforeTheRequestIsNoPartOfTheOperation() throws Exception {
        Engine.Outcome run = store.run(folder, STOCK + BUY + """
                    with:
                      - element: ConstantTimer
                        gui: ConstantTimerGui
                        properties: {ConstantTimer.delay: '300'}
                """).assertExit(0);

        Map<String, Long> times = new HashMap<>();
        for (String line : Files.readAllLines(run.folder().path().resolve("history.jsonl"))) {
            JsonNode event = new ObjectMapper().readTree(line);
            times.putIfAbsent(event.fieldNames().next(), event.path("time").asLong());
        }

        assertThat(times.get("begin") - times.get("first")).isGreaterThanOrEqualTo(300_000_000);
    }

    @Test
    void anExpectedErrorAcknowledgesNothing() throws Exception {
        store.before = path -> path.endsWith("buy") && store.requests.size() > 3 ? 422 : 0;

        Engine.Outcome run = store.run(folder, STOCK + BUY + "    expect: {status: [200, 422]}\n", "loops=2")
                .assertExit(1);

        assertThat(figure(run, "stock", "unknown")).isEqualTo(1);
        assertThat(run.findingCodes()).doesNotContain("invariant-broken");
        assertThat(run.console()).contains("neither acknowledges nor refuses");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"text": null} | false | 0 | 0
            {"text": null} | true  | 1 | 0
            {}             | false | 0 | 1
            """)
    void aNullIsAKeyWithNoValueAndAMissingFieldIsAnError(String before, boolean loses, int stale, int errors)
            throws Exception {
        store.memos.put("a", before);
        store.keepsFirstMemo = loses;

        Engine.Outcome run = store.run(folder, """
                invariants: {name: memo, kind: register}
                steps:
                  - get: /memo/a
                    effects: {invariant: memo, read: $.text}
                  - put: /memo/a
                    json: {text: '${writeValue}'}
                    effects: {invariant: memo, write: '${writeValue}'}
                  - get: /memo/a
                    effects: {invariant: memo, read: $.text}
                """, "loops=1").assertExit(stale + errors);

        assertThat(run.findingCodes().contains("invariant-broken")).isEqualTo(stale > 0);
        assertThat(run.total().path("errors").asInt()).isEqualTo(errors);
    }

    @Test
    void aKeyThatIsGoneAfterItsWriteIsAStaleRead() throws Exception {
        store.before = path -> store.requests.size() == 4 ? 404 : 0;

        Engine.Outcome run = store.run(folder, """
                invariants: {name: memo, kind: register}
                steps:
                  - get: /memo/a
                    effects: {invariant: memo, read: body}
                  - put: /memo/a
                    body: ${writeValue}
                    effects: {invariant: memo, write: '${writeValue}'}
                  - get: /memo/a
                    keep: {seen: body}
                    effects: {invariant: memo, read: '${seen}'}
                """, "loops=2").assertExit(1);

        assertThat(figure(run, "memo", "staleReads")).isEqualTo(1);
        assertThat(run.total().path("errors").asInt()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"false,0", "true,1"})
    void aRegistersReaderShowsAWriteThatWasLost(boolean loses, int stale) throws Exception {
        store.keepsFirstMemo = loses;

        Engine.Outcome run = store.run(folder, """
                invariants: {name: memo, kind: register, keys: a, read: {url: '${url}/memo/{key}'}}
                steps:
                  - put: /memo/a
                    body: ${writeValue}
                    effects: {invariant: memo, write: '${writeValue}'}
                """, "loops=2").assertExit(stale);

        assertThat(figure(run, "memo", "staleReads")).isEqualTo(stale);
    }

    @Test
    void aClaimThatIsASecretIsComparedAndNeverShown() throws Exception {
        Engine.Outcome run = store.run(folder, EXAMPLE.replace("$.ticket", "$.token"), "loops=2")
                .assertExit(1);

        assertThat(figure(run, "tickets", "duplicateClaims")).isEqualTo(1);
        assertThat(run.console() + Files.readString(run.folder().path().resolve("history.jsonl")))
                .doesNotContain("hush-hush");
    }

    @Test
    void aVariableThatStartsBlankSwitchesNothingOff() throws Exception {
        Engine.boot();
        HashTree plan = PlanLoader.load(store.write(
                folder,
                EXAMPLE.replace("claim: $.ticket", "claim: ${ticket}")
                        .replace("abortCodes: 409", "keep: {ticket: $.ticket}")));
        ((TestPlan) plan.getArray()[0]).addParameter("ticket", "");

        assertThat(figure(Engine.run(plan, store.quick()).assertExit(0), "tickets", "checked"))
                .isEqualTo(1);
    }

    @Test
    void aParameterMayGiveThePlaceOfAClaimOrSwitchItOff() throws Exception {
        String plan = EXAMPLE.replace("claim: $.ticket", "claim: ${__P(ticketPath,)}");

        assertThat(figure(store.run(folder, plan, "ticketPath=$.ticket").assertExit(0), "tickets", "acknowledged"))
                .isEqualTo(1);
        assertThat(store.run(folder, plan)
                        .assertExit(0)
                        .summary()
                        .path("invariants")
                        .has("tickets"))
                .isFalse();
    }
}
