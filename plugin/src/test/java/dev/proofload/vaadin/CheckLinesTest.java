package dev.proofload.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.screen.Locator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckLinesTest {
    @Test
    void aLineHasALocatorAValueOrBoth() {
        assertThat(
                        CheckLines.parse(
                                "expect: row \"a | b\"\r\n\r\n expect-text: ${__f(a|b)}\nexpect-text: dialog | 1 | 2\nexpect-route"))
                .containsExactly(
                        new Step(Action.EXPECT, "row \"a | b\"", ""),
                        new Step(Action.EXPECT_TEXT, "", "${__f(a|b)}"),
                        new Step(Action.EXPECT_TEXT, "dialog", "1 | 2"),
                        new Step(Action.EXPECT_ROUTE, "", ""));
    }

    @Property(seed = "17", tries = 300)
    void whatIsWrittenIsReadBack(@ForAll @Chars({'a', '|', '"', ':', ' ', '}'}) @StringLength(max = 8) String text) {
        List<Step> checks = List.of(
                new Step(Action.EXPECT_VALUE, "field " + Locator.quote(text), text.strip()),
                new Step(Action.EXPECT_TEXT, "", text.strip()),
                new Step(Action.EXPECT_NOTIFICATION, "", text.strip()));

        assertThat(CheckLines.parse(CheckLines.write(checks))).isEqualTo(checks);
    }

    @ParameterizedTest
    @CsvSource({
        "expect-text Saved, Write a colon",
        "click: Save, 'is an action, not a check'",
        "expcet: Save, is not an action",
        "expect-row-gone: button, needs a row",
        "expect-row-count: many, a count such as",
        "expect-every-row: row | all, the word loaded"
    })
    void aBadLineSaysWhy(String line, String reason) {
        assertThatThrownBy(() -> CheckLines.parse(line).forEach(Step::check))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }
}
