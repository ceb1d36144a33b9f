package dev.proofload.jmeter.think;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PauseShapeTest {
    @ParameterizedTest
    @CsvSource({"UNIFORM, 289", "GAUSSIAN, 500", "LOG_NORMAL, 500"})
    void pausesHaveTheAverageAndSpreadThatWereAskedFor(PauseShape shape, double standardDeviation) {
        DescriptiveStatistics pauses = draw(shape, 2000, 500);
        assertThat(pauses.getMean()).isCloseTo(2000, withinPercentage(1));
        assertThat(pauses.getStandardDeviation()).isCloseTo(standardDeviation, withinPercentage(2));
    }

    @ParameterizedTest
    @EnumSource
    void deviationAboveTheAverageGivesNoNegativePauseAndKeepsTheAverage(PauseShape shape) {
        DescriptiveStatistics pauses = draw(shape, 500, 1000);
        assertThat(pauses.getMin()).isNotNegative();
        assertThat(pauses.getMean()).isCloseTo(500, withinPercentage(3));
    }

    @Test
    void uniformPausesStayWithinTheDeviation() {
        DescriptiveStatistics pauses = draw(PauseShape.UNIFORM, 2000, 1000);
        assertThat(pauses.getMin()).isBetween(1000.0, 1010.0);
        assertThat(pauses.getMax()).isBetween(2990.0, 3000.0);
    }

    private static DescriptiveStatistics draw(PauseShape shape, double average, double deviation) {
        SplittableRandom random = new SplittableRandom(1);
        return new DescriptiveStatistics(DoubleStream.generate(() -> shape.draw(average, deviation, random))
                .limit(50_000)
                .toArray());
    }
}
