package dev.proofload.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateTest {
    private static final double[] OURS = {9, 12, 10.5, 11, 14};
    private static final double[] BASELINE = {10, 11, 9, 12, 13};

    /** The tables give 2.776 for four degrees of freedom, and the standard error is the root of 2.5 / 5. */
    @Test
    void aMeanHasStudentsInterval() {
        Estimate mean = Estimate.mean(1, 2, 3, 4, 5);

        assertThat(mean.value()).isEqualTo(3);
        assertThat(mean.low()).isCloseTo(1.037, within(0.001));
        assertThat(mean.high()).isCloseTo(4.963, within(0.001));
    }

    @Test
    void aRatiosIntervalEndsWhereOursCanJustBeToldFromThatMultipleOfTheBaseline() {
        Estimate ratio = Estimate.ratio(OURS, BASELINE);

        assertThat(ratio.value()).isCloseTo(56.5 / 55, within(1e-9));
        assertThat(excessOver(ratio.low()).low()).isCloseTo(0, within(1e-9));
        assertThat(excessOver(ratio.high()).high()).isCloseTo(0, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 8, 40})
    void theIntervalHoldsTheTrueRatioIn95Of100RunsOnADriftingMachine(int rounds) {
        Random random = new Random(rounds);
        int held = 0;
        for (int run = 0; run < 2000; run++) {
            double[] ours = new double[rounds];
            double[] baseline = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                double machine = Math.exp(0.15 * random.nextGaussian());
                ours[round] = 11 * machine * Math.exp(0.1 * random.nextGaussian());
                baseline[round] = 10 * machine * Math.exp(0.1 * random.nextGaussian());
            }
            Estimate ratio = Estimate.ratio(ours, baseline);
            held += ratio.low() <= 1.1 && 1.1 <= ratio.high() ? 1 : 0;
        }

        assertThat(held / 20.0).isBetween(93.5, 98.0);
    }

    @Test
    void whatSlowsBothSidesAlikeDoesNotWidenARatio() {
        Estimate ratio = Estimate.ratio(new double[] {5, 7, 6, 8}, new double[] {10, 14, 12, 16});

        assertThat(new double[] {ratio.low(), ratio.high()}).containsExactly(new double[] {0.5, 0.5}, within(1e-6));
    }

    @Test
    void aBaselineThatCannotBeToldFromZeroBoundsNothing() {
        Estimate ratio = Estimate.ratio(new double[] {1, 1, 1}, new double[] {-2, 1, 7});

        assertThat(ratio).isEqualTo(new Estimate(0.5, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY));
    }

    @Test
    void oneValueGivesNoInterval() {
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.mean(1)).withMessageContaining("two values");
    }

    @Test
    void aFallingFunctionSwapsTheEnds() {
        assertThat(new Estimate(90, 80, 95).map(kept -> 100 - kept)).isEqualTo(new Estimate(10, 5, 20));
    }

    @Test
    void aDistanceMayBeZeroOnlyWhenTheIntervalHoldsTheTarget() {
        assertThat(new Estimate(98, 95, 101).distanceFrom(100)).isEqualTo(new Estimate(2, 0, 5));
        assertThat(new Estimate(90, 85, 96).distanceFrom(100)).isEqualTo(new Estimate(10, 4, 15));
    }

    private static Estimate excessOver(double multiple) {
        return Estimate.mean(IntStream.range(0, OURS.length)
                .mapToDouble(round -> OURS[round] - multiple * BASELINE[round])
                .toArray());
    }
}
