package dev.proofload.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.settings.BadInputException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p95 < 500ms                | ''           | p95        | MILLIS     | 500
            Save order: p99 <= 2s      | Save order   | p99        | MILLIS     | 2000
            GET http://a:80/x: P99.9<1.1 s | GET http://a:80/x | p99.9 | MILLIS | 1100
            a\\;b: mean < 20           | a;b          | mean       | MILLIS     | 20
            errors < 1%                | ''           | errors     | PERCENT    | 1
            errors == 0                | ''           | errors     | COUNT      | 0
            throughput >= 1000/s       | ''           | throughput | PER_SECOND | 1000
            """)
    void readsLabelMetricAndBound(String text, String label, String metric, Unit unit, double bound) {
        assertThat(Limits.parse(text)).singleElement().satisfies(limit -> {
            assertThat(limit.label()).isEqualTo(label);
            assertThat(limit.metric()).isEqualTo(new Metric(metric, unit));
            assertThat(limit.bound()).isEqualTo(bound);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p95 is low         | expected [label:] metric op value
            p95 = 5ms          | op is one of
            erors < 1%         | Did you mean "errors"?
            errors.timeouts < 1 | Did you mean "errors.timeout"?
            p95 < 5%           | takes a time in ms
            p95 < 1,5s         | cannot read the limit "p95 < 1,5s"
            p101 < 5ms         | no metric "p101"
            throughput > 5ms   | a rate such as
            p95 < 5ms, errors < 1% | cannot read
            """)
    void refusesWhatItCannotReadAndSaysWhy(String text, String why) {
        assertThatThrownBy(() -> Limits.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(why);
    }

    @Test
    void splitsAtSemicolonsAndLinesAndSkipsBlanks() {
        assertThat(Limits.parse(" p95 < 1s ;; errors < 1%\r\ncount > 0;")).hasSize(3);
    }

    @Property(seed = "21")
    void anyLabelAndBoundSurviveBeingWrittenAndRead(
            @ForAll("labels") String label,
            @ForAll Limit.Operator operator,
            @ForAll @IntRange(max = 1_000_000) int bound) {
        Limit limit = Limits.parse(label.replace(";", "\\;") + ": max " + operator + " " + bound + "ms")
                .get(0);

        assertThat(limit.label()).isEqualTo(label.strip());
        assertThat(limit.operator()).isEqualTo(operator);
        assertThat(limit.bound()).isEqualTo(bound);
    }

    @Test
    void theUsersOwnPartOfAMetricKeepsItsCaseWhateverOtherLimitsSay() {
        assertThat(Limits.parse("Invariants.Stock.off == 0; invariants.stock.off == 0"))
                .extracting(limit -> limit.metric().name())
                .containsExactly("invariants.Stock.off", "invariants.stock.off");
    }

    @Property(seed = "22", tries = 1000)
    void anyTextIsReadOrRefusedAsBadInput(@ForAll("labels") String text) {
        try {
            assertThat(Limits.parse(text))
                    .allSatisfy(limit -> assertThat(limit.bound()).isNotNegative());
        } catch (BadInputException e) {
            assertThat(e).hasMessageStartingWith("cannot read the limit");
        }
    }

    @Provide
    Arbitrary<String> labels() {
        return Arbitraries.strings().withChars("p95max <>=!:;%.sé").ofMaxLength(30);
    }
}
