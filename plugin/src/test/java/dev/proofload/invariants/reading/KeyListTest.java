package dev.proofload.invariants.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyListTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bolts, nuts,bolts   | bolts nuts
            9..11, a            | 9 10 11 a
            08 .. 10            | 08 09 10
            shelf-9..shelf-10   | shelf-9 shelf-10
            a1-1..2             | a1-1 a1-2
            """)
    void namesAndRangesAreSpeltOut(String text, String keys) {
        assertThat(KeyList.parse(text)).containsExactly(keys.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5..1", "a..z", "1..", "a,,b", "1..${n}", "1..999999999999999999", "a1..b2"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> KeyList.parse(text)).isInstanceOf(BadInputException.class);
    }

    @Property(seed = "1", tries = 100)
    void aRangeHasEachNumberOnce(@ForAll @IntRange(max = 2000) int from, @ForAll @IntRange(max = 300) int more) {
        assertThat(KeyList.parse(from + ".." + (from + more)))
                .containsExactlyElementsOf(IntStream.rangeClosed(from, from + more)
                        .mapToObj(Integer::toString)
                        .toList());
    }
}
