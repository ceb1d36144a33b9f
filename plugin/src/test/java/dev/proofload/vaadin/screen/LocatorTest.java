package dev.proofload.vaadin.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.screen.Locator.Filter;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocatorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Log in                        | "Log in"
            dialog>>OK                    | dialog >> "OK"
            grid #orders >> row nth=last  | grid #orders >> row nth=last
            row "City"~cork >> label=Note | row "City"~"cork" >> label="Note"
            """)
    void shortFormMeansItsLongForm(String text, String meaning) {
        assertThat(parse(text)).hasToString(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            buton "Save"     | Did you mean "button"
            lable="Note"     | Did you mean "label"
            button Save      | character 8
            button "Save     | never closed
            row nth=0        | a number from 1
            row ~""          | is empty
            dialog >>        | expected a kind or a name
            row $customer    | "customer" is not set
            """)
    void mistakeIsNamed(String text, String words) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(words);
    }

    @Property(seed = "1")
    void anyValueSurvivesAsAVariableAndInQuotes(@ForAll("fragments") String noise) {
        String value = "x" + noise;
        Locator byVariable = Locator.parse("row $v >> Delete", name -> value);

        assertThat(byVariable.parts().get(0).filters()).isEqualTo(List.of(Filter.name(value)));
        assertThat(parse("row " + Locator.quote(value) + " >> Delete")).isEqualTo(byVariable);
    }

    @Property(seed = "2", tries = 2000)
    void anyTextIsRefusedOrPrintsBackToItself(@ForAll("fragments") String text) {
        Locator locator;
        try {
            locator = parse(text);
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageContaining("at character");
            return;
        }
        assertThat(parse(locator.toString())).isEqualTo(locator);
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "row", "label", "nth=", "2", " ", "\"", "=", "~", "#", "$", ">>", "\\", "é", "\n", "\u00a0")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }

    private static Locator parse(String text) {
        return Locator.parse(text, name -> null);
    }
}
