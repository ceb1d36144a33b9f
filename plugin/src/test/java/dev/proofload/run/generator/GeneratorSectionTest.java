package dev.proofload.run.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorSectionTest {
    private final Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", 100, 5);

    @BeforeEach
    void watchForTwentySeconds() {
        tally.measures().read(GeneratorSection.PORTS, Gauge.of(28_000));
        tally.measures().read(GeneratorSection.CORES, Gauge.of(2));
        tally.measures().count(GeneratorSection.WATCHED_MICROS, 20_000_000);
    }

    @ParameterizedTest
    @CsvSource({
        "generator.stalledMillis, 1999, '', PASS",
        "generator.stalledMillis, 2000, generator-lag, INCONCLUSIVE",
        "generator.cpuMicros, 30000000, '', PASS",
        "generator.cpuMicros, 39000000, generator-cpu, PASS",
        "generator.gcMillis, 500, '', PASS",
        "generator.gcMillis, 1500, generator-gc, PASS"
    })
    void onlyLagMakesARunInconclusive(String counter, long amount, String code, Verdict verdict) {
        tally.measures().count(counter, amount);

        Summary summary = Runs.judge(tally);

        assertThat(summary.findings().stream().map(Finding::code).collect(Collectors.joining()))
                .isEqualTo(code);
        assertThat(summary.verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "java.net.NoRouteToHostException, Cannot assign requested address, ports-ran-out, INCONCLUSIVE",
        "java.net.SocketException, Too many open files, descriptors-ran-out, INCONCLUSIVE",
        "java.net.SocketException, Connection reset, limit-broken, FAIL"
    })
    void runningOutOfPortsOrDescriptorsIsNotTheSystemsFault(
            String exception, String message, String code, Verdict verdict) {
        ErrorKind kind = ErrorKind.ofSample("Non HTTP response code: " + exception, message, false);

        Summary summary = Runs.judge(Runs.failures(tally, Role.SAMPLER, "Work", 9, kind));

        assertThat(summary.findings().get(0).code()).isEqualTo(code);
        assertThat(summary.verdict()).isEqualTo(verdict);
    }

    @Test
    void aShortageIsPredictedFromTheUsers() {
        assertThat(GeneratorSection.predict(900, 1000, 28_000)).isEmpty();
        assertThat(GeneratorSection.predict(30_000, 1000, 28_000))
                .extracting(Finding::code)
                .containsExactly("descriptors-may-run-out", "ports-may-run-out");
    }
}
