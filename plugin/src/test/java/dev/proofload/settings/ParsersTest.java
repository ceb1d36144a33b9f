package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParsersTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "ten", "1.5", "1e3", "0", "101", "1,0", "99999999999999999999"})
    void aCountIsAWholeNumberInRange(String text) {
        assertThatThrownBy(() -> Parsers.integer(1, 100).apply(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("expected a whole number from 1 to 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NaN", "Infinity", "1d", "0x1p3", "1,5", "-1"})
    void aDecimalIsPlain(String text) {
        assertThatThrownBy(() -> Parsers.decimal(0, 100).apply(text)).isInstanceOf(BadInputException.class);
    }

    @ParameterizedTest
    @CsvSource({"2m, 120000", "1m30s, 90000", "1.5 S, 1500", "1h, 3600000", "250ms, 250"})
    void aTimeWithItsUnitMeansTheSameInEveryField(String text, long millis) {
        assertThat(List.of(Parsers.seconds(0), Parsers.millis(1), Parsers.time(), Parsers.timeWithUnit()))
                .allSatisfy(parser -> assertThat(parser.apply(text)).hasMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0s", "-1s", "5x", "s", "1m30", "9999h"})
    void aTimeIsWholeAndInRange(String text) {
        assertThatThrownBy(() -> Parsers.seconds(0.001).apply(text)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Parsers.millis(1).apply(text)).isInstanceOf(BadInputException.class);
    }

    @Test
    void anUnresolvedVariableIsNamedAsTheLikelyCause() {
        assertThatThrownBy(() -> Parsers.integer(1, 9).apply("${users}")).hasMessageContaining("variable defined");
    }

    @Property(seed = "31")
    void wholeNumbersSurviveWithSpacesAroundThem(@ForAll long number) {
        assertThat(Parsers.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE).apply(" " + number + " "))
                .isEqualTo(number);
    }

    @ParameterizedTest
    @CsvSource({"threadCound, threadCount", "THREAD_COUNT, threadCount", "loop, loops", "colour,"})
    void aNearMissFindsItsName(String typed, String meant) {
        assertThat(NearMiss.nearest(typed, List.of("threadCount", "loops", "host")))
                .isEqualTo(Optional.ofNullable(meant));
    }
}
