package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class FormulaEscapeTest {
    @Property(seed = "5")
    void noCellIsAFormulaAndEachReadsBack(
            @ForAll @Chars({'=', '+', '-', '@', '\'', ' ', '\t', '\r', '\n', '1', 'a'}) @StringLength(max = 6)
                    String text) {
        String cell = FormulaEscape.escape(text);
        assertThat(cell).doesNotMatch("(?s)[\t\r].*|\\s*([=+@]|-(?!1+\\z)).*");
        assertThat(FormulaEscape.unescape(cell)).isEqualTo(text);
    }
}
