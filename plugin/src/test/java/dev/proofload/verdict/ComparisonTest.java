package dev.proofload.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.GatedFigure.Figure;
import dev.proofload.verdict.GatedFigure.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final int TRIALS = 100;
    private static final Consumer<Target> SAME = target -> {};

    private final Random random = new Random(61);

    /** Log-normal times whose level wanders from second to second, as a real system's does. Faults are in label 0. */
    private static final class Target {
        int seconds = 60;
        int labels = 5;
        int users = 10;
        int repeats = 1;
        double perSecond = 20;
        double wander = 0.05;
        double slowdown = 1;
        double allSlowdown = 1;
        double stalls;
        double firstLabelsShare = 1;
        int errorsPerSecond;
        int rampSeconds = 1;
        double loginMillis;
        double firstSecondsStalls;
    }

    private List<Interval> run(Target target) {
        List<Interval> intervals = new ArrayList<>();
        double wander = 0;
        for (int second = 0; second < target.seconds; second++) {
            wander = 0.6 * wander + target.wander * random.nextGaussian();
            double load = Math.min(1, (second + 1.0) / target.rampSeconds);
            Tally tally = new Tally();
            if (target.errorsPerSecond > 0) {
                Runs.failures(tally, Role.SAMPLER, "Label 1", target.errorsPerSecond, ErrorKind.STATUS);
            }
            if (second == 0 && target.loginMillis > 0) {
                Runs.successes(tally, Role.SAMPLER, "Log in", target.users, target.loginMillis);
            }
            for (int label = 0; label < target.labels; label++) {
                double samples =
                        target.perSecond * load / Math.exp(wander) * (label == 0 ? target.firstLabelsShare : 1);
                double level = 50 * load * Math.exp(wander) * target.allSlowdown * (label == 0 ? target.slowdown : 1);
                for (int left = (int) (samples + random.nextDouble()); left > 0; left--) {
                    boolean stalled = label == 0
                            && random.nextDouble() < target.stalls + (second == 0 ? target.firstSecondsStalls : 0);
                    double millis = stalled ? 1000 : level * Math.exp(0.4 * random.nextGaussian());
                    Runs.successes(tally, Role.SAMPLER, "Label " + label, 1, millis);
                }
            }
            intervals.add(Runs.second(second, target.users, tally));
        }
        return intervals;
    }

    private Side side(Consumer<Target> settings) {
        Target target = new Target();
        settings.accept(target);
        List<Interval> all = new ArrayList<>();
        List<Batches> runs = new ArrayList<>();
        for (int repeat = 0; repeat < target.repeats; repeat++) {
            List<Interval> intervals = run(target);
            runs.add(new Batches());
            intervals.forEach(runs.get(repeat));
            all.addAll(intervals);
        }
        return new Side("side", Runs.judge(all), (double) target.seconds * target.repeats, runs);
    }

    private static Comparison gate(Side base, Side candidate, double tolerance) {
        return Comparison.of(List.of(base, candidate), OptionalDouble.of(tolerance));
    }

    /** Two labels are enough for one behaviour, and quicker. */
    private Comparison gate(Consumer<Target> both, Consumer<Target> change, double tolerance) {
        Consumer<Target> small = target -> target.labels = 2;
        return gate(side(small.andThen(both)), side(small.andThen(both).andThen(change)), tolerance);
    }

    private static Stream<Figure> figures(Comparison comparison, Outcome outcome) {
        return comparison.figures().get(1).stream()
                .filter(one -> one.outcome() == outcome)
                .map(GatedFigure::figure);
    }

    @Test
    @Tag("release")
    void theGateHasTheRatesThatTheManualStates() throws IOException {
        Map<String, Consumer<Target>> changes = new LinkedHashMap<>();
        changes.put("is the same build", SAME);
        changes.put("has one label 20% slower", target -> target.slowdown = 1.2);
        changes.put("has 3% of one label's samples take a second", target -> target.stalls = 0.03);
        changes.put("has 25% less throughput", target -> target.perSecond = 15);
        changes.put(
                "is 50% slower, and wanders by 60%",
                target -> {
                    target.allSlowdown = 1.5;
                    target.wander = 0.5;
                });
        Map<String, List<Verdict>> verdicts = new LinkedHashMap<>();
        for (int trial = 0; trial < TRIALS; trial++) {
            Side base = side(SAME);
            changes.forEach((words, change) -> {
                Side candidate = side(change);
                for (int tolerance : change.equals(SAME) ? List.of(15, 10) : List.of(10)) {
                    verdicts.computeIfAbsent(words + " | " + tolerance + "%", absent -> new ArrayList<>())
                            .add(gate(base, candidate, tolerance).verdict());
                }
            });
        }
        StringBuilder table = new StringBuilder();
        verdicts.forEach((row, all) -> table.append("| " + row + " | " + Collections.frequency(all, Verdict.PASS)
                + " | " + Collections.frequency(all, Verdict.INCONCLUSIVE) + " | "
                + Collections.frequency(all, Verdict.FAIL) + " |\n"));

        assertThat(Files.readAllLines(Path.of("../docs/reference/reports.md")).stream()
                        .filter(line -> line.matches("\\| (is|has) .*")))
                .containsExactlyElementsOf(table.toString().lines().toList());
    }

    @Test
    void runsOfOneBuildPassAgainstEachOtherAndAPlantedSlowdownNeverDoes() {
        List<Side> same = Stream.generate(() -> side(SAME)).limit(5).toList();
        Side slower = side(target -> target.slowdown = 1.2);
        List<Verdict> verdicts = same.stream()
                .flatMap(base -> same.stream()
                        .filter(other -> !other.equals(base))
                        .map(other -> gate(base, other, 15).verdict()))
                .toList();

        assertThat(verdicts).doesNotContain(Verdict.FAIL);
        assertThat(Collections.frequency(verdicts, Verdict.PASS)).isGreaterThanOrEqualTo(18);
        assertThat(same).noneMatch(base -> gate(base, slower, 10).verdict() == Verdict.PASS);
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
        Comparison comparison = gate(
                SAME,
                target -> {
                    target.slowdown = slowdown;
                    target.users = users;
                    target.errorsPerSecond = errors;
                },
                tolerance);

        assertThat(comparison.verdict()).isEqualTo(verdict);
        assertThat(comparison.findings().get(0).code()).isEqualTo(code);
    }

    @Test
    void aTailThatGrewFailsThoughTheTypicalTimeHeld() {
        Comparison comparison = gate(target -> target.perSecond = 60, target -> target.stalls = 0.015, 15);

        assertThat(figures(comparison, Outcome.WORSE)).containsOnly(Figure.P99);
        assertThat(comparison.findings().get(0).message()).contains("the p99 of \"Label 0\"", "to 1,000 ms");
    }

    @Test
    void aTailThatAlwaysHadStallsAtItsPercentileIsNoRegression() {
        Comparison comparison = gate(
                target -> {
                    target.perSecond = 100;
                    target.stalls = 0.009;
                },
                target -> target.stalls = 0.011,
                15);

        assertThat(figures(comparison, Outcome.WORSE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 12.6, FAIL", "40, 12.6, FAIL", "40, 20, PASS"})
    void aFallInThroughputFailsAndARampIsNotTakenForNoise(int rampSeconds, double perSecond, Verdict verdict) {
        Comparison comparison = gate(
                target -> {
                    target.rampSeconds = rampSeconds;
                    target.wander = 0.02;
                },
                target -> target.perSecond = perSecond,
                15);

        assertThat(comparison.verdict()).as("%s", comparison.findings()).isEqualTo(verdict);
        assertThat(figures(comparison, Outcome.WORSE)).allMatch(Figure.THROUGHPUT::equals);
    }

    @Test
    void aColdStartThatWasWorseInTheFirstRunIsNoDoubtAboutTheSecond() {
        Comparison comparison = gate(
                target -> {
                    target.seconds = 20;
                    target.perSecond = 100;
                    target.wander = 0.01;
                    target.firstSecondsStalls = 0.9;
                },
                target -> target.firstSecondsStalls = 0.3,
                15);

        assertThat(figures(comparison, Outcome.TOO_NOISY)).isEmpty();
    }

    @Test
    void oneLabelsThroughputMayFallWhereTheTotalHolds() {
        Comparison comparison = gate(target -> target.labels = 5, target -> target.firstLabelsShare = 0.5, 20);

        assertThat(comparison.findings().get(0).message()).contains("successful throughput of \"Label 0\"");
    }

    @Test
    void aSlowdownThatNoiseHidesIsInconclusive() {
        Comparison comparison = gate(target -> target.wander = 0.8, target -> target.allSlowdown = 1.5, 15);

        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(comparison.findings().get(0).code()).isEqualTo("too-noisy");
    }

    @ParameterizedTest
    @CsvSource({"70, PASS, few-samples", "500, INCONCLUSIVE, too-noisy"})
    void aLabelThatRanOnlyAtTheStartCountsOnceItHasDoubled(double millis, Verdict verdict, String code) {
        Comparison comparison = gate(target -> target.loginMillis = 50, target -> target.loginMillis = millis, 20);

        assertThat(comparison.verdict()).isEqualTo(verdict);
        assertThat(comparison.findings().get(0).code()).isEqualTo(code);
        assertThat(comparison.findings().get(0).message()).contains("\"Log in\"");
    }

    @Test
    void withoutAToleranceItOnlyDescribes() {
        Comparison comparison =
                Comparison.of(List.of(side(SAME), side(target -> target.slowdown = 2)), OptionalDouble.empty());

        assertThat(comparison.verdict()).isEqualTo(Verdict.PASS);
        assertThat(comparison.findings()).extracting(Finding::code).containsExactly("single-runs", "slower");
    }

    @Test
    void repeatsAreTheBatches() {
        Comparison comparison = gate(target -> target.repeats = 4, target -> target.slowdown = 1.5, 10);

        assertThat(comparison.findings()).extracting(Finding::code).containsExactly("slower");
        assertThat(comparison.changes().get(1).get("Label 0").percent()).isCloseTo(50, within(8.0));
    }
}
