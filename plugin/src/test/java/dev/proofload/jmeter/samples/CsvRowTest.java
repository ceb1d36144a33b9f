package dev.proofload.jmeter.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.FormulaEscape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.jmeter.save.CSVSaveService;

class CsvRowTest {
    @Property(seed = "7")
    void rowsAreWhatJMetersOwnQuotingGives(@ForAll("texts") List<String> texts, @ForAll long number)
            throws IOException {
        CsvRow row = new CsvRow();
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        StringBuilder expected = new StringBuilder();
        for (String text : texts) {
            row.cell(CsvRow.encode(text))
                    .number(number)
                    .cell(CsvRow.encode(text))
                    .writeTo(written);
            String cell = CSVSaveService.quoteDelimiters(FormulaEscape.escape(text), ",\"\r\n".toCharArray());
            expected.append(cell + "," + number + "," + cell + "\n");
        }

        assertThat(written.toString(StandardCharsets.UTF_8)).isEqualTo(expected.toString());
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.oneOf(
                        Arbitraries.strings().withChars("a ,\"\r\n&ü€=").ofMaxLength(8),
                        Arbitraries.strings().alpha().ofMaxLength(3000))
                .list()
                .ofMaxSize(5);
    }
}
