package dev.proofload.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Interval;
import dev.proofload.results.Role;
import dev.proofload.results.Tally;
import dev.proofload.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final int TRIALS = 100;
    private static final int LABELS = 5;

    private final Random random = new Random(61);

    /** A minute of log-normal times whose level wanders from second to second, as a real system's does. */
    private List<Interval> run(double slowdown, int users, int errorsPerSecond) {
        List<Interval> intervals = new ArrayList<>();
        double wander = 0;
        for (int second = 0; second < 60; second++) {
            wander = 0.6 * wander + 0.05 * random.nextGaussian();
            Tally tally = Runs.failures(new Tally(), Role.SAMPLER, "Label 1", errorsPerSecond, ErrorKind.STATUS);
            for (int sample = 0; sample < 20 * LABELS; sample++) {
                double millis =
                        50 * Math.exp(wander + 0.4 * random.nextGaussian()) * (sample % LABELS == 0 ? slowdown : 1);
                Runs.successes(tally, Role.SAMPLER, "Label " + sample % LABELS, 1, millis);
            }
            intervals.add(Runs.second(second, users, tally));
        }
        return intervals;
    }

    private Side side(double slowdown, int users, int errorsPerSecond, int repeats) {
        List<Interval> all = new ArrayList<>();
        List<Batches> runs = new ArrayList<>();
        for (int repeat = 0; repeat < repeats; repeat++) {
            List<Interval> intervals = run(slowdown, users, errorsPerSecond);
            runs.add(new Batches());
            intervals.forEach(runs.get(repeat));
            all.addAll(intervals);
        }
        return new Side("side", Runs.judge(all), 60.0 * repeats, runs);
    }

    private Comparison against(Side candidate, double tolerance) {
        return Comparison.of(List.of(side(1, 10, 0, candidate.runs().size()), candidate), OptionalDouble.of(tolerance));
    }

    @Test
    void sameAgainstSameRaisesAtMostFivePercentFalseAlarms() {
        long alarms = IntStream.range(0, TRIALS)
                .filter(trial -> against(side(1, 10, 0, 1), 0).changes().get(1).values().stream()
                        .anyMatch(change -> !change.reading().equals("within noise")))
                .count();

        System.out.println("False alarms: " + alarms);
        assertThat(alarms).isLessThanOrEqualTo(5);
    }

    @Test
    void atLeastEightyPercentOfTwentyPercentSlowdownsAreFound() {
        long found = IntStream.range(0, TRIALS)
                .filter(trial -> against(side(1.2, 10, 0, 1), 0)
                        .changes()
                        .get(1)
                        .get("Label 0")
                        .isSlower())
                .count();

        System.out.println("Slowdowns found: " + found);
        assertThat(found).isGreaterThanOrEqualTo(80);
    }

    @ParameterizedTest
    @CsvSource({
        "1.5, 10, 0, 10, FAIL, slower",
        "1.5, 10, 0, 80, PASS, single-runs",
        "1.0, 10, 5, 10, FAIL, more-errors",
        "1.5, 20, 0, 10, INCONCLUSIVE, loads-differ"
    })
    void aToleranceMakesItAGate(
            double slowdown, int users, int errors, double tolerance, Verdict verdict, String code) {
        Comparison comparison = against(side(slowdown, users, errors, 1), tolerance);

        assertThat(comparison.verdict()).isEqualTo(verdict);
        assertThat(comparison.findings().get(0).code()).isEqualTo(code);
    }

    @Test
    void withoutAToleranceItOnlyDescribes() {
        Comparison comparison = Comparison.of(List.of(side(1, 10, 0, 1), side(2, 10, 0, 1)), OptionalDouble.empty());

        assertThat(comparison.verdict()).isEqualTo(Verdict.PASS);
        assertThat(comparison.findings()).extracting(Finding::code).contains("slower");
    }

    @Test
    void repeatsAreTheBatches() {
        Comparison comparison = against(side(1.5, 10, 0, 4), 10);

        assertThat(comparison.findings()).extracting(Finding::code).containsExactly("slower");
        assertThat(comparison.changes().get(1).get("Label 0").percent()).isCloseTo(50, within(8.0));
    }
}
