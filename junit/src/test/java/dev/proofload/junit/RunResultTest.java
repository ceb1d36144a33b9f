package dev.proofload.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunResultTest {
    private static final Path STORED = Path.of("../plugin/src/test/resources/format-1/run");

    @Test
    void figuresAreThoseOfTheSummary() throws IOException {
        RunResult result = RunResult.read(STORED, 0, "").assertPassed();
        Statistics total = result.total();

        assertThat(total.count()).isEqualTo(734);
        assertThat(total.errors()).isEqualTo(367);
        assertThat(total.throughput()).isEqualTo(292.197452);
        assertThat(total.mean()).isEqualTo(Duration.ofNanos(4_900_545));
        assertThat(Stream.of(total.min(), total.p50(), total.p90(), total.p95(), total.p99(), total.max()))
                .map(Duration::toMillis)
                .containsExactly(3L, 5L, 6L, 7L, 9L, 17L);
        assertThat(result.label("Visit").p95()).hasMillis(14);
        assertThat(result.figure("errorKinds.assertion")).isEqualTo(367);
        assertThat(result.findings()).map(Finding::code).containsExactly("warm-up-errors");
    }

    @Test
    void whatWasNotMeasuredIsNeverZero(@TempDir Path folder) throws IOException {
        RunResult result = RunResult.read(STORED, 0, "");
        Files.writeString(folder.resolve("summary.json"), "{\"total\": {\"count\": 0, \"p95\": null}}");

        assertThatThrownBy(() -> result.label("Serach")).hasMessageContainingAll("Serach", "Search");
        assertThatThrownBy(() -> result.figure("mqtt.lost")).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(() -> result.figure("labels.Search.ok.p95")).isInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(RunResult.read(folder, 3, "").total()::p95).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void summaryThatSaysPassDoesNotPassAfterJMeterCrashed() throws IOException {
        RunResult result = RunResult.read(STORED, 3, "");

        assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThatThrownBy(result::assertPassed)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("inconclusive", "[warm-up-errors]", "report.html");
    }

    @Test
    void runWithoutAVerdictThrowsWithItsConsole(@TempDir Path empty) {
        assertThatThrownBy(() -> RunResult.read(STORED, 2, "no such parameter"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("no such parameter");
        assertThatThrownBy(() -> RunResult.read(empty, 0, "out of memory"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("out of memory");
        assertThatThrownBy(() -> RunResult.read(STORED, 137, "")).hasMessageContaining("137");
    }
}
