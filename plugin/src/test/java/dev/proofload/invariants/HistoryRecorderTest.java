package dev.proofload.invariants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.report.ConsoleReport;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.FaultWindow;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From recording to the verdict, without JMeter. */
class HistoryRecorderTest {
    @TempDir
    Path folder;

    private final Run run = Run.start(
            new RunInfo("run", "plan", 0, true, "", "", List.of(), Map.of(), Map.of()), new Secrets(), () -> {});
    private HistoryRecorder history;

    @BeforeEach
    void start() {
        history = HistoryRecorder.of(run, name -> folder.resolve(name));
    }

    @AfterEach
    void end() {
        run.end();
    }

    @Test
    void manyUsersAreCountedExactlyAndAnOperationWithNoEndIsUnknown() throws IOException {
        AtomicLong stock = new AtomicLong(50_000);
        declareStock(stock);
        IntStream.range(0, 20_000).parallel().forEach(user -> {
            long operation = history.begin("user " + user, "Buy", buy());
            stock.decrementAndGet();
            history.end(operation, Outcome.ACKNOWLEDGED, "200", List.of());
        });
        history.begin("user 1", "Buy", buy());
        stock.decrementAndGet();

        assertThat(figures("stock"))
                .hasToString("{\"kind\":\"counter\",\"operations\":20001,\"acknowledged\":20000,\"refused\":0,"
                        + "\"unknown\":1,\"resent\":0,\"checked\":1,\"keysWrong\":0,\"off\":0,\"belowMin\":0,"
                        + "\"sumDrift\":0,\"stories\":[]}");
        assertThat(findings()).isEmpty();
        assertThat(ConsoleReport.render(summary())).contains("held: stock", "only this run changed");
    }

    @ParameterizedTest
    @CsvSource({
        "invariants.stock.acknowledged > 1, invariant-broken",
        "invariants.stock.off <= 1,         invariant-broken limit-broken",
        "invariants.stock.off <= 2,         invariant-allowed",
        "invariants.stock.keysWrong <= 1,   invariant-allowed"
    })
    void anAnomalyFailsTheRunUnlessALimitOnItHolds(String limit, String codes) {
        Limits.parse(limit).forEach(run::addLimit);
        declareStock(new AtomicLong(10));
        history.end(history.begin("user 1", "Buy", buy()), Outcome.ACKNOWLEDGED, "200", List.of());
        history.end(history.begin("user 2", "Buy", buy()), Outcome.ACKNOWLEDGED, "200", List.of());

        assertThat(findings()).map(Finding::code).containsExactly(codes.split(" ")[0]);
        assertThat(summary().limits().get(0).finding().isPresent()).isEqualTo(codes.contains("limit-broken"));
        assertThat(findings().get(0).message().replaceAll("\\s+", " ")).contains("had to end at 8. It ended at 10");
        assertThat(summary().sections().get(0).blocks()).hasAtLeastOneElementOfType(Block.Lanes.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "invariants.stok.off == 0 | Did you mean \"stock\"",
                "invariants.stock.keyswrong == 0 | Did you mean \"invariants.stock.keysWrong\"",
                "invariants.stock.staleReads == 0 | Those of this counter are",
                "invariants.stock.sumDrift == 0 | conserved: true",
                "invariants.stock.belowMin == 0 | with a min"
            })
    void aLimitOnWhatIsNotDeclaredIsRefusedBeforeTheLoad(String limit, String message) {
        Limits.parse(limit).forEach(run::addLimit);
        declareStock(new AtomicLong());
        run.checkLimits();

        assertThat(run.isStopping()).isTrue();
        assertThat(summary().exitStatus()).isEqualTo(2);
        assertThat(summary().findings().get(0).message()).contains(message);
    }

    @Test
    void aDoubledEffectIsTracedToTheChangesThatWereSentAgain() throws IOException {
        AtomicLong stock = new AtomicLong(10);
        declareStock(stock);
        history.end(history.begin("user 1", "Buy", buy()), Outcome.ACKNOWLEDGED, "200", 3, List.of());
        stock.addAndGet(-3);

        assertThat(figures("stock").at("/stories/0/text").asText()).contains("2 too low", "(-2 in the further copies)");
        assertThat(figures("stock").at("/stories/0/operations/0/text").asText()).endsWith("sent 3 times");
    }

    @Test
    void anUndeclaredInvariantAndAVerbOfAnotherKindAreRefused() {
        declareStock(new AtomicLong());

        assertThatThrownBy(() -> history.rule("stok", KeyEffect.Verb.ADD)).hasMessageContaining("Did you mean");
        assertThatThrownBy(() -> history.rule("stock", KeyEffect.Verb.READ)).hasMessageContaining("kind register");
        assertThatThrownBy(() -> history.declare(InvariantRule.of("stock", InvariantKind.UNIQUE)))
                .hasMessageContaining("Two invariants");
    }

    @Test
    void maskedAndLongValuesStayDistinctAndEqualToThemselves() throws IOException {
        history.declare(InvariantRule.of("tokens", InvariantKind.UNIQUE));
        run.secrets().add("first-secret");
        run.secrets().add("second-secret");
        List.of("first-secret", "second-secret", "x".repeat(500) + 1, "x".repeat(500) + 2, "learnt-later")
                .forEach(this::claim);
        run.secrets().add("learnt-later");
        claim("learnt-later");
        claim("first-secret");

        assertThat(figures("tokens").path("duplicateClaims").asInt()).isEqualTo(2);
        assertThat(Files.readString(folder.resolve(HistorySource.FILE)) + SummaryJson.render(summary()))
                .doesNotContain("first-secret", "second-secret", "x".repeat(100));
    }

    @Test
    void aStoryOfAnyTextSurvivesBeingStored() throws IOException {
        history.declare(InvariantRule.of("tokens", InvariantKind.UNIQUE));
        String odd = "\"\\\n\u001b<b>\u00e9".repeat(20);
        for (int user = 0; user < 2; user++) {
            long operation = history.begin(odd, odd, List.of(KeyEffect.claim("tokens", odd, null)));
            history.end(
                    operation,
                    Outcome.ACKNOWLEDGED,
                    odd,
                    IntStream.range(0, 100)
                            .mapToObj(number -> KeyEffect.claim("tokens", odd, odd + number))
                            .toList());
        }

        assertThat(figures("tokens").at("/stories/0/operations")).hasSize(2);
        assertThat(figures("tokens").path("stories")).hasSize(3);
    }

    @Test
    void anAnomalyOfAWriteMadeInAFaultIsCountedForThatFault() throws IOException {
        history.declare(InvariantRule.of("tokens", InvariantKind.UNIQUE));
        claim("one");
        claim("one");
        run.end();
        long now = System.currentTimeMillis();
        FaultWindow during = new FaultWindow("kill", 1, 0, now + 1000);
        FaultWindow later = new FaultWindow("kill", 2, now + 2000, now + 3000);
        StoredHistoryCheck check = new StoredHistoryCheck();
        Measures measures =
                check.check(new RunFolder(folder), List.of(during, later)).orElseThrow();

        assertThat(during.anomalies(measures)).isEqualTo(Map.of("duplicateClaims", 1L));
        assertThat(later.anomalies(measures)).isEmpty();
        assertThat(measures.names(""))
                .as("a second check replaces them")
                .map(MeasureName::parse)
                .allMatch(check::owns);
    }

    @Test
    void anInterruptedRunLeavesItsHistoryAndClaimsNoFigure() throws IOException {
        declareStock(new AtomicLong(10));
        history.begin("user 1", "Buy", buy());
        run.interrupt();

        assertThat(figures("stock").path("keysWrong").isNull()).isTrue();
        assertThat(findings()).map(Finding::code).containsExactly("invariant-unchecked");
        assertThat(folder.resolve(HistorySource.FILE)).content().contains("\"begin\":0");
    }

    @Test
    void aHistoryThatCannotBeWrittenStopsTheRun() {
        folder = folder.resolve("missing");
        declareStock(new AtomicLong(10));
        history.end(history.begin("user 1", "Buy", buy()), Outcome.ACKNOWLEDGED, "200", List.of());

        assertThat(summary().findings()).map(Finding::code).contains("cannot-write", "invariant-unchecked");
    }

    private void declareStock(AtomicLong stock) {
        history.declare(InvariantRule.of("stock", InvariantKind.COUNTER));
        history.first(KeyReading.ofCounter("stock", "bolts", BigDecimal.valueOf(stock.get())));
        history.onFinalReads(() -> history.last(
                KeyReading.ofCounter("stock", "bolts", BigDecimal.valueOf(stock.get())), System.nanoTime()));
    }

    private static List<KeyEffect> buy() {
        return List.of(KeyEffect.add("stock", "bolts", BigDecimal.valueOf(-1)));
    }

    private void claim(String value) {
        long operation = history.begin("user 1", "Log in", List.of(KeyEffect.claim("tokens", "", null)));
        history.end(operation, Outcome.ACKNOWLEDGED, "200", List.of(KeyEffect.claim("tokens", "", value)));
    }

    private Summary summary() {
        run.end();
        return run.summary().orElseThrow();
    }

    private List<Finding> findings() {
        return summary().findings().stream()
                .filter(finding -> finding.code().startsWith("invariant-"))
                .toList();
    }

    private JsonNode figures(String invariant) throws IOException {
        Path file = Files.writeString(folder.resolve("summary.json"), SummaryJson.render(summary()));
        return StrictJson.read(file).path("invariants").path(invariant);
    }
}
