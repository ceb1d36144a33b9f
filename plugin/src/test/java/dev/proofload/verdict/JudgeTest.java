package dev.proofload.verdict;

import static dev.proofload.testing.Runs.failures;
import static dev.proofload.testing.Runs.judge;
import static dev.proofload.testing.Runs.successes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {
    private static final Finding OVERLOADED = new Finding(Finding.Effect.GENERATOR_LIMIT, "generator-lag", "Too busy.");

    private final Tally tally = successes(new Tally(), Role.SAMPLER, "Save", 99, 55);

    @ParameterizedTest
    @CsvSource({
        "p95 <= 55ms, PASS",
        "p95 < 55ms, FAIL",
        "Save: mean < 1s, PASS",
        "throughput >= 100/s, FAIL",
        "throughput >= 99/s, PASS",
        "count == 99, PASS",
        "Sve: p95 < 1s, INCONCLUSIVE"
    })
    void aLimitDecidesTheVerdict(String limit, Verdict expected) {
        assertThat(judge(tally, limit).verdict()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "ledger.overdrawn, INCONCLUSIVE",
        "_ledger.round;engine=1, INCONCLUSIVE",
        "mqttx.lost, INCONCLUSIVE",
        "vaadin.sessions, PASS"
    })
    void aMeasureThatNoSectionClaimsKeepsTheRunFromPassing(String measure, Verdict expected) {
        tally.measures().count(measure, 3);

        Summary summary = judge(tally);

        assertThat(summary.verdict()).isEqualTo(expected);
        assertThat(summary.findings().stream().filter(found -> found.code().equals("unknown-measures")))
                .hasSize(expected == Verdict.PASS ? 0 : 1);
    }

    @Test
    void aLimitOnALabelThatNeverRanSuggestsTheNearest() {
        assertThat(judge(tally, "Sve: p95 < 1s").findings().get(0).message()).contains("Did you mean \"Save\"?");
    }

    @ParameterizedTest
    @CsvSource({
        "'', FAIL",
        "errors <= 1%, PASS",
        "errors < 1%, FAIL",
        "Open: errors <= 1, PASS",
        "Save: errors < 5%, FAIL"
    })
    void errorsAreAllowedOnlyWhereALimitSaysSo(String limit, Verdict expected) {
        assertThat(judge(failures(tally, Role.SAMPLER, "Open", 1, ErrorKind.STATUS), limit)
                        .verdict())
                .isEqualTo(expected);
    }

    @Test
    void aRunWithoutOneSuccessFailsWhateverTheLimitsAllow() {
        Tally refused = failures(new Tally(), Role.SAMPLER, "Open", 5, ErrorKind.CONNECTION_REFUSED);

        assertThat(judge(refused, "errors <= 100%").verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aTransactionThatFailedByItselfFailsTheRun() {
        assertThat(judge(failures(tally, Role.TRANSACTION, "Order", 1, ErrorKind.ASSERTION))
                        .findings())
                .extracting(Finding::code)
                .contains("transaction-failed");
    }

    @Test
    void anOverloadedGeneratorMakesSlownessAndTimeoutsInconclusive() {
        tally.report(OVERLOADED);
        failures(tally, Role.SAMPLER, "Save", 3, ErrorKind.TIMEOUT);

        Summary summary = judge(tally, "p95 < 1ms");

        assertThat(summary.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(summary.limits()).extracting(LimitResult::verdict).containsOnly(Verdict.INCONCLUSIVE);
    }

    @Test
    void aWrongAnswerFailsEvenWithAnOverloadedGenerator() {
        tally.report(OVERLOADED);

        assertThat(judge(failures(tally, Role.SAMPLER, "Save", 1, ErrorKind.ASSERTION))
                        .verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @Test
    void theWarmUpIsLeftOutOfStatisticsAndItsErrorsAreNoted() {
        Interval cold = Runs.second(0, 1, failures(new Tally(), Role.SAMPLER, "Save", 4, ErrorKind.TIMEOUT));
        Interval warmUp = new Interval(cold.atMillis(), cold.active(), cold.userMillis(), true, null, cold.tally());

        Summary summary = judge(List.of(warmUp, Runs.second(1, 1, tally)), "throughput == 99/s");

        assertThat(summary.verdict()).isEqualTo(Verdict.PASS);
        assertThat(summary.findings()).extracting(Finding::code).contains("warm-up-errors");
    }
}
