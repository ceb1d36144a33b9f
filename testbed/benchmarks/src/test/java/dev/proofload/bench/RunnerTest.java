package dev.proofload.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class RunnerTest {
    public static final class Troubled implements Benchmark {
        @Override
        public List<Measurement> measurements() {
            return List.of(
                    Measurement.of("Before", 60, () -> List.of(Figure.count("Before", 1, 0, ""))),
                    Measurement.of("Throws", 60, () -> {
                        throw new IllegalStateException("The shop is saturated");
                    }),
                    Measurement.of(
                            "Runs out of memory", 60, () -> List.of(Figure.count("", new long[1 << 28].length, 0, ""))),
                    Measurement.of(
                            "After",
                            60,
                            () -> List.of(Figure.ratio("After", new double[] {1, 1}, new double[] {1, 3}, "s", 1))));
        }
    }

    public static final class Hanging implements Benchmark {
        @Override
        public List<Measurement> measurements() {
            return List.of(
                    Measurement.of("Hangs", 1, () -> {
                        new CountDownLatch(1).await();
                        return List.of();
                    }),
                    Measurement.of("After", 60, () -> List.of(Figure.count("After", 0, 0, ""))));
        }
    }

    @Test
    void aMeasurementThatThrowsOrCrashesLosesNoOther() throws Exception {
        assertThat(Runner.run(new Troubled(), ProcessBuilder.Redirect.DISCARD))
                .extracting(Figure::what, Figure::result, Figure::basis)
                .containsExactly(
                        tuple("Before", Result.MISSED, ""),
                        tuple("Throws", Result.FAILED, "IllegalStateException: The shop is saturated"),
                        tuple("Runs out of memory", Result.FAILED, "Its JVM ended with status 3"),
                        tuple("After", Result.TOO_NOISY, "1 against 2 s, 2 rounds"));
    }

    @Test
    void aMeasurementThatHangsIsEndedAndLosesNoOther() throws Exception {
        assertThat(Runner.run(new Hanging(), ProcessBuilder.Redirect.DISCARD))
                .extracting(Figure::what, Figure::result, Figure::basis)
                .containsExactly(tuple("Hangs", Result.FAILED, "It ran out of time"), tuple("After", Result.MET, ""));
    }

    @Test
    void everyBenchmarkIsEndedWithinFiveMinutes() {
        assertThat(Benchmark.LONGEST).isLessThan(Duration.ofMinutes(5));
        assertThat(Main.ALL)
                .allSatisfy((name, benchmark) -> assertThat(benchmark.measurements().stream()
                                .map(Measurement::limit)
                                .reduce(Duration.ZERO, Duration::plus))
                        .as(name)
                        .isLessThanOrEqualTo(Benchmark.LONGEST));
    }
}
