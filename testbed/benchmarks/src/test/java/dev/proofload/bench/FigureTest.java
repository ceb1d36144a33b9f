package dev.proofload.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FigureTest {
    @ParameterizedTest
    @CsvSource({
        "0.9, 0.8, 1, MET",
        "0.9, 0.7, 1.01, TOO_NOISY",
        "1.1, 1, 1.2, TOO_NOISY",
        "0.1, -Infinity, Infinity, TOO_NOISY",
        "1.1, 1.01, 1.2, MISSED",
        "NaN, NaN, NaN, FAILED",
        "Infinity, NaN, NaN, FAILED"
    })
    void theWholeIntervalDecidesAGoalOfOne(double value, double low, double high, Result expected) {
        assertThat(new Figure("CPU", new Estimate(value, low, high), 1, "", "").result())
                .isEqualTo(expected);
    }

    @Test
    void aMissOrAFailureOutweighsNoise() {
        assertThat(Result.exitStatus(List.of(Result.MET))).isZero();
        assertThat(Result.exitStatus(List.of(Result.MET, Result.TOO_NOISY))).isEqualTo(3);
        assertThat(Result.exitStatus(List.of(Result.TOO_NOISY, Result.MISSED))).isOne();
        assertThat(Result.exitStatus(List.of(Result.FAILED, Result.TOO_NOISY))).isOne();
    }

    @Test
    void eachRowHasItsIntervalGoalAndResult() {
        String table = FigureTable.of(List.of(
                Figure.ratio("CPU", new double[] {11, 12, 13}, new double[] {10, 10, 10}, "ms", 0.9),
                Figure.ratio("Time", new double[] {1, 1}, new double[] {1, 3}, "s", 1),
                Figure.count("Threads", 18, 99, "the peak"),
                Figure.failed("Memory", "no | Java\n21")));

        assertThat(table.lines().skip(2))
                .containsExactly(
                        "| CPU | 1.2× | 0.952 to 1.45 | 0.9× | **Missed** | 12 against 10 ms, 3 rounds |",
                        "| Time | 0.5× | unbounded | 1× | Too noisy to tell | 1 against 2 s, 2 rounds |",
                        "| Threads | 18 | exact | 99 | Met | the peak |",
                        "| Memory | not measured |  |  | **Failed** | no \\| Java 21 |");
    }

    @Test
    void aTableReplacesOnlyTheOneUnderItsMarker() {
        String other = "<!-- scripts/bench report-growth -->\n\n| other |\n\n";
        String marker = "<!-- scripts/bench report -->\n\n";

        assertThat(FigureTable.putInto(other + marker + "| old |\n| older |\n\n| profile |\n", "report", "| $1 |\n"))
                .isEqualTo(other + marker + "| $1 |\n\n| profile |\n");
        assertThatIllegalArgumentException().isThrownBy(() -> FigureTable.putInto(other, "report", ""));
    }

    @Test
    void theManualHasATableForEveryBenchmark() throws IOException {
        String page = Files.readString(Main.PAGE);

        assertThat(Main.ALL.keySet())
                .allSatisfy(name ->
                        assertThat(FigureTable.putInto(page, name, "| new |\n")).contains("| new |"));
    }
}
