package dev.proofload.vaadin.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextChecksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Order * placed | order 1001 placed           | true
            Order * placed | Order 0 could not be placed | false
            Order * placed | Order placed                | false
            Saved          | Not saved                   | false
            Paid * € (#*)  | Paid 1 234,50 € (#7)        | true
            * item* left   | 1 item left                 | true
            Deleted **.    | Deleted Ada Lovelace.       | true
            """)
    void aWildcardStandsForOneWord(String pattern, String text, boolean matches) {
        assertThat(Wildcards.whole(pattern).test(text)).isEqualTo(matches);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-3|2|10",
                "$5.00|$90.00|$1,200.00",
                "9,50 €|10,00 €|1.200,00 €",
                "31.12.2030|1.1.2031|9.3.2031",
                "12/31/2030|1/2/2031 9:00 AM|1/2/2031 1:00 PM",
                "Dec 31, 2030|Feb 1, 2031|Apr 2, 2031",
                "2030-12-31|2031-01-01|2031-03-09",
                "apple|Banana|cherry",
                "Banana|Cherry|apple",
                "Ann|Émile|Zoë",
                "Room 9||Room 10|Room 11"
            })
    void aColumnIsInOrderOneWayOnly(String column) {
        List<String> cells = new ArrayList<>(List.of(column.split("\\|", -1)));

        assertThat(SortOrder.firstBreak(cells, false)).isEmpty();
        assertThat(SortOrder.firstBreak(cells, true)).isPresent();
        Collections.reverse(cells);
        assertThat(SortOrder.firstBreak(cells, true)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1|10|2", "$1,200.00|$5.00|$90.00", "1.1.2031|31.12.2030|9.3.2031"})
    void numbersAndDatesThatWereSortedAsTextAreOutOfOrder(String column) {
        assertThat(SortOrder.firstBreak(List.of(column.split("\\|", -1)), false))
                .isPresent();
    }

    @Property(seed = "17", tries = 500)
    void aBreakIsBetweenNeighboursWhateverTheCellsHold(
            @ForAll @Size(max = 3)
                    List<@Chars({'1', '0', '.', ',', '-', ' ', 'a'}) @StringLength(min = 1, max = 7) String> cells) {
        SortOrder.firstBreak(cells, false).ifPresent(pair -> assertThat(cells).containsSequence(pair));
    }
}
