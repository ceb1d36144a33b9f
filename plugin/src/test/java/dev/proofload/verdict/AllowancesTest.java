package dev.proofload.verdict;

import static dev.proofload.testing.Runs.failures;
import static dev.proofload.testing.Runs.judge;
import static dev.proofload.testing.Runs.successes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.CauseTracker;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllowancesTest {
    private final Tally tally = successes(new Tally(), Role.SAMPLER, "Save", 995, 5);

    @ParameterizedTest
    @CsvSource({
        "errors < 1%, PASS",
        "errors < 1%; wrong == 0, FAIL",
        "errors < 1%; wrong <= 0.2%, PASS",
        "errors < 1%; errors.connection-reset == 0, PASS",
        "errors < 1%; errors.timeout < 3, FAIL",
        "errors.timeout <= 3, FAIL",
        "wrong <= 2, FAIL",
        "wrong <= 2; errors.timeout <= 3, PASS",
        "errors.app-error <= 2; Save: errors.TIMEOUT < 1%, PASS",
        "errors.app-error <= 2; Open: errors.timeout < 1, FAIL"
    })
    void aLimitAllowsTheErrorsThatItCountsAndNoOthers(String limits, Verdict expected) {
        failures(tally, Role.SAMPLER, "Save", 3, ErrorKind.TIMEOUT);
        failures(tally, Role.SAMPLER, "Open", 2, ErrorKind.APP_ERROR);

        assertThat(judge(tally, limits).verdict()).isEqualTo(expected);
    }

    @Test
    void aPassNamesWhatItExcused() {
        Summary summary = judge(failures(tally, Role.SAMPLER, "Receipt", 5, ErrorKind.ASSERTION), "errors < 1%");

        assertThat(summary.verdict()).isEqualTo(Verdict.PASS);
        assertThat(messages(summary))
                .contains("excused 5 errors (assertion 5): 5 in \"Receipt\"")
                .contains("excused 5 wrong answers")
                .contains("\"Receipt\" never succeeded: it failed 5 of 5 times");
    }

    @Test
    void anUnusedAllowanceSaysNothingAndAnOrdinaryOneOnlyItsCount() {
        assertThat(judge(tally, "errors < 1%").findings()).isEmpty();
        assertThat(judge(failures(tally, Role.SAMPLER, "Save", 2, ErrorKind.STATUS), "errors < 1%")
                        .findings())
                .extracting(Finding::code)
                .containsExactly("errors-excused");
    }

    @ParameterizedTest
    @CsvSource({"10, true", "2, false"})
    void timeoutsAfterTheLastSuccessAreAFrozenTargetOnlyWhenMostUsersMetOne(int timeouts, boolean frozen) {
        List<Interval> run = healthySeconds(5);
        Tally late = new Tally();
        for (int user = 0; user < timeouts; user++) {
            late.label(Role.SAMPLER, "Save").failed(10_000_000, ErrorKind.TIMEOUT, () -> new Example(0, "late"));
        }
        run.add(Runs.second(14, timeouts, late));

        assertThat(messages(judge(run, "errors < 1%"))
                        .contains("not answering at the end: nothing succeeded after second 5 of 15"))
                .isEqualTo(frozen);
    }

    @ParameterizedTest
    @CsvSource({"5, true", "4, false"})
    void oneTargetOfTwoThatDiesIsNamedUnlessItCameBack(int lastFailure, boolean named) {
        List<Interval> run = healthySeconds(6);
        for (int second = 0; second < run.size(); second++) {
            if (second >= 2 && second <= lastFailure) {
                failures(run.get(second).tally(), Role.SAMPLER, "Pay", 2, ErrorKind.CONNECTION_REFUSED);
            } else {
                successes(run.get(second).tally(), Role.SAMPLER, "Pay", 2, 5);
            }
        }

        assertThat(messages(judge(run, "errors < 1%")).contains("\"Pay\" only failed after second 2 of 6"))
                .isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource({"false, PASS", "true, FAIL"})
    void aStepThatFailedInATransactionCutShortIsStillItsStep(boolean ranAgain, Verdict expected) {
        CauseTracker user = new CauseTracker(tally.causes()::count);
        Cause step = Cause.of(Role.SAMPLER, "Save", ErrorKind.STATUS, false);
        Cause order = Cause.of(Role.TRANSACTION, "Order", ErrorKind.STATUS, false);
        user.samplerFailed(step, 10);
        user.transactionFailed(new CauseTracker.Transaction(order, new Span(10, 20), 1, false, false));
        user.samplerFailed(step, 30);
        if (ranAgain) {
            user.samplerSucceeded("Save");
        }
        user.finish();
        failures(tally, Role.SAMPLER, "Save", 2, ErrorKind.STATUS);
        failures(tally, Role.TRANSACTION, "Order", 1, ErrorKind.STATUS);

        assertThat(judge(tally, "Order: errors < 5").verdict()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "STATUS, 200, OK, , true",
        "STATUS, 503, Busy, , false",
        "STATUS, 200, Embedded resource download error:x, , false",
        "STATUS, 200, OK, Expected status 201., false",
        "SESSION_EXPIRED, 200, OK, , false",
        "PROTOCOL, OK, No such field, , true"
    })
    void aWrongAnswerHasAGoodStatus(ErrorKind kind, String code, String message, String complaint, boolean wrong) {
        assertThat(kind.isWrongAnswer(code, message, complaint == null ? List.of() : List.of(complaint)))
                .isEqualTo(wrong);
    }

    private static List<Interval> healthySeconds(int seconds) {
        List<Interval> run = new ArrayList<>();
        for (int second = 0; second < seconds; second++) {
            run.add(Runs.second(second, 10, successes(new Tally(), Role.SAMPLER, "Save", 400, 5)));
        }
        return run;
    }

    private static String messages(Summary summary) {
        return summary.findings().stream().map(Finding::message).collect(Collectors.joining("\n"));
    }
}
