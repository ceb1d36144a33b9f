package dev.proofload.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.report.SummaryJson;
import dev.proofload.report.VerdictText;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.FaultData;
import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.results.intervals.FaultWindow;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs made of intervals, one a second, in which ten users make a hundred samples. */
class FaultSectionTest {
    private static final long START = 1_700_000_000_000L;

    private final List<Interval> intervals = new ArrayList<>();
    private final List<FaultEvent> events = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private int users = 10;
    private boolean stepped;

    @Test
    void errorsAreExcusedUntilTheFirstOfThreeCalmSecondsAndNotAfter() {
        well(5).begin("kill").down(2).heal("kill").down(1).well(2).down(1).well(3);
        assertThat(judge().verdict()).isEqualTo(Verdict.PASS);
        assertThat(fault(0).toString())
                .contains("\"start\":5000", "\"end\":7000", "\"errors\":400", "\"recovery\":4000");
        assertThat(VerdictText.of(judge()).scope()).endsWith(", 400 errors that faults excuse.");

        down(1).well(3);

        assertThat(VerdictText.of(judge()).scope()).endsWith(", 500 errors, of which faults excuse 400.");
        assertThat(messages()).contains("100 of 1,400 samples failed (connection-refused 100)");
        assertThat(fault(0).path("errors").asInt()).isEqualTo(400);
    }

    @Test
    void anOutageInAStepIsNotTakenForTheSystemsCapacity() throws Exception {
        stepped = true;
        well(5);
        users = 20;
        slow(2, 200, 10).begin("kill").down(8).heal("kill").slow(4, 200, 10);

        Summary summary = judge("capacity.peakThroughput == 200/s");

        assertThat(summary.verdict()).isEqualTo(Verdict.PASS);
        assertThat(SummaryJson.render(summary)).contains("limit not reached").doesNotContain("errorsBeginAt");
    }

    @Test
    void anErrorJustBeforeTheFaultIsNotExcused() {
        well(4).down(1).begin("kill").down(2).heal("kill").well(4);

        assertThat(messages()).contains("100 of 900 samples failed");
    }

    @Test
    void limitsOnTimeAndThroughputLeaveOutTheWindowAndTheRecoveryAlone() {
        well(5).begin("delay").slow(3, 10, 900).heal("delay").slow(2, 50, 400).well(4);
        assertThat(judge("max <= 10ms", "Get: throughput == 100/s", "faults.recovery == 2s")
                        .verdict())
                .isEqualTo(Verdict.PASS);
        assertThat(judge("faults.recovery < 2s").verdict()).isEqualTo(Verdict.FAIL);

        slow(1, 100, 400);

        assertThat(judge("max <= 10ms").verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aRequestThatTheFaultHeldUpIsExcusedLongAfterOthersHaveRecovered() {
        well(5).begin("blackhole").well(2).heal("blackhole").well(27);
        second(99, 10, 1, 28_500, ErrorKind.TIMEOUT).well(2);
        assertThat(judge("max <= 10ms").verdict()).isEqualTo(Verdict.PASS);

        second(99, 10, 1, 28_500, ErrorKind.TIMEOUT).well(2);

        assertThat(messages()).contains("1 of 3,999 samples failed (timeout 1)");
    }

    @Test
    void excusingEndsAMinuteAfterTheHealUnlessRecoveryHasALimit() {
        well(5).begin("kill").down(1).heal("kill").down(70).well(5);

        assertThat(messages()).contains("1,000 of 2,000 samples failed", "took over 60 s");
        assertThat(judge("faults.recovery < 2min").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aSystemThatStaysSlowFailsUnlessItHasThatManyMoreUsers() {
        well(5).begin("kill").down(1).heal("kill").slow(5, 100, 40);
        assertThat(judge().findings()).extracting(Finding::code).containsExactly("fault-no-recovery");
        assertThat(judge().verdict()).isEqualTo(Verdict.FAIL);

        users = 40;

        assertThat(slow(3, 100, 40).judge().verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void someFailuresJustAfterTheHealAreNoProofThatTheSystemNeverRecovers() {
        well(5).begin("kill").down(1).heal("kill").second(98, 10, 2, 1, ErrorKind.CONNECTION_REFUSED);
        assertThat(judge().findings()).extracting(Finding::code).containsExactly("fault-recovery-unseen");

        second(98, 10, 2, 1, ErrorKind.CONNECTION_REFUSED);
        assertThat(judge().findings()).extracting(Finding::code).containsExactly("fault-no-recovery");
    }

    @Test
    void overlappingFaultsExcuseEachErrorOnceAndRepeatsRecoverInTheTimeTheyHave() {
        well(3).begin("a")
                .down(1)
                .begin("b")
                .down(2)
                .heal("b")
                .heal("a")
                .well(2)
                .begin("a")
                .down(1)
                .heal("a")
                .well(1);

        assertThat(judge().findings()).isEmpty();
        assertThat(IntStream.range(0, 3)
                        .map(index -> fault(index).path("errors").asInt()))
                .containsExactly(100, 200, 100);
        assertThat(IntStream.range(0, 3)
                        .map(index -> fault(index).path("recovery").asInt()))
                .containsOnly(0);
    }

    @Test
    void onlyAFaultThatChangedNothingIsUnnoticed() {
        well(3).begin("idle")
                .well(2)
                .heal("idle")
                .well(4)
                .begin("pause")
                .slow(2, 1, 10)
                .heal("pause")
                .well(4);

        assertThat(judge().verdict()).isEqualTo(Verdict.PASS);
        assertThat(messages()).startsWith("No user noticed \"idle\":");
    }

    @Test
    void anAnomalyBelongsToTheFaultThatItsWriteMetOrCameBefore() {
        well(3).begin("kill").down(2).heal("kill").well(4);
        List<FaultWindow> windows = aggregate().faults().windows();
        Stream.of(new Span(100, 200), new Span(2900, 3100), new Span(4000, 4010), new Span(6000, 6010))
                .flatMap(write ->
                        FaultWindow.anomalyCounter(
                                windows, new Span(START + write.from(), START + write.to()), "staleReads")
                                .stream())
                .forEach(counter -> intervals.get(8).tally().measures().count(counter, 1));

        assertThat(fault(0).toString())
                .contains("\"anomalies\":{\"staleReads\":2},\"anomaliesBefore\":{\"staleReads\":1}");
        assertThat(judge().sections())
                .flatExtracting(SectionReport::mainTables)
                .flatExtracting(Block.Table::rows)
                .anySatisfy(row -> assertThat(row).endsWith("stale reads 2; before it: stale reads 1"));
    }

    @Test
    void aFaultThatIsStillOnCanBeJudged() {
        well(3).begin("kill").down(2);

        assertThat(fault(0).path("end").isNull()).isTrue();
        assertThat(judge().findings()).extracting(Finding::code).containsExactly("fault-recovery-unseen");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            503         | Service Unavailable                               | true
            429         | Too Many Requests                                 | false
            200         | OK                                                | false
            57P01 0     | FATAL: terminating connection                     | true
            08006 0     | An I/O error occurred                             | true
            null 0      | Cannot create PoolableConnectionFactory           | true
            23505 0     | duplicate key value                               | false
            """)
    void aStockSampleWithAFailedAssertionIsExcusedOnlyIfTheTargetWasUnavailable(
            String code, String message, boolean excused) {
        assertThat(ErrorKind.ofSample(code, message, true).isUnavailability(code, message, List.of("Text not found")))
                .isEqualTo(excused);
    }

    private FaultSectionTest well(int seconds) {
        return slow(seconds, 100, 10);
    }

    private FaultSectionTest slow(int seconds, int samples, long millis) {
        IntStream.range(0, seconds).forEach(each -> second(samples, millis, 0, 0, ErrorKind.OTHER));
        return this;
    }

    private FaultSectionTest down(int seconds) {
        IntStream.range(0, seconds).forEach(each -> second(0, 0, 100, 1, ErrorKind.CONNECTION_REFUSED));
        return this;
    }

    private FaultSectionTest second(int successes, long millis, int errors, long errorMillis, ErrorKind kind) {
        long from = now();
        Tally tally = new Tally();
        Outcomes outcomes = tally.label(Role.SAMPLER, "Get");
        IntStream.range(0, successes).forEach(each -> outcomes.succeeded(millis * 1000));
        IntStream.range(0, errors)
                .forEach(each -> outcomes.failed(errorMillis * 1000, kind, () -> new Example(from, "down")));
        List<FaultData.Unavailable> unavailable = errors == 0
                ? List.of()
                : List.of(new FaultData.Unavailable(
                        Role.SAMPLER, "Get", kind, new Span(from + 500 - errorMillis, from + 600), errors));
        intervals.add(new Interval(
                from,
                new Span(from, from + 1000),
                users * 1000L,
                false,
                stepped ? new LoadStep("Users", users / 10, users) : null,
                tally,
                new FaultData(List.copyOf(events), unavailable)));
        events.clear();
        return this;
    }

    private FaultSectionTest begin(String name) {
        events.add(
                new FaultEvent(FaultEvent.Kind.STARTED, name, numbers.merge(name, 1, Integer::sum), now(), START, ""));
        return this;
    }

    private FaultSectionTest heal(String name) {
        events.add(new FaultEvent(FaultEvent.Kind.HEALED, name, numbers.get(name), now(), START, ""));
        return this;
    }

    private long now() {
        return START + 1000L * intervals.size();
    }

    private Aggregate aggregate() {
        Aggregate aggregate = new Aggregate();
        intervals.forEach(aggregate::add);
        return aggregate;
    }

    private Summary judge(String... limits) {
        return Judge.judge(
                new RunInfo("id", "plan", START, false, "", "", List.of(limits), Map.of(), Map.of()), aggregate());
    }

    private String messages() {
        return judge().findings().stream().map(Finding::message).collect(Collectors.joining("\n"));
    }

    private JsonNode fault(int index) {
        return Uncheck.get(() -> StrictJson.parse(SummaryJson.render(judge())))
                .path("faults")
                .get(index);
    }
}
