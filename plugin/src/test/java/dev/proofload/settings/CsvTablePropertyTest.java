package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CsvTablePropertyTest {
    private static final List<String> COLUMNS = List.of("username", "password");

    @Property(seed = "1", tries = 300)
    void whatASpreadsheetSavesIsReadBackExactly(
            @ForAll("rows") List<List<String>> rows,
            @ForAll("separators") String separator,
            @ForAll("lineEnds") String lineEnd,
            @ForAll boolean title,
            @ForAll boolean blankRows)
            throws IOException {
        StringBuilder text = new StringBuilder(title ? "\uFEFFAccounts" + separator + lineEnd : "");
        text.append("Username").append(separator).append("Password").append(lineEnd);
        for (List<String> row : rows) {
            text.append(row.stream().map(cell -> quoted(cell, separator)).collect(Collectors.joining(separator)));
            text.append(lineEnd).append(blankRows ? separator + lineEnd : "");
        }
        assertThat(read(text.toString()).rows()).map(CsvTable.Row::cells).isEqualTo(rows);
    }

    @Property(seed = "2", tries = 300)
    void anyTextIsReadOrRefusedWithoutQuotingIt(@ForAll("noise") String noise) throws IOException {
        try {
            assertThat(read("username,password\n" + noise).rows())
                    .allMatch(row -> row.cells().size() == 2);
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining(", line ").hasMessageNotContaining("§");
        }
    }

    @Provide
    Arbitrary<List<List<String>>> rows() {
        Arbitrary<String> cell =
                Arbitraries.strings().withChars("aé,;\t|\" \n#=").ofMaxLength(6);
        return cell.filter(text -> !text.isBlank()).list().ofSize(2).list().ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ";", "\t");
    }

    @Provide
    Arbitrary<String> lineEnds() {
        return Arbitraries.of("\n", "\r\n", "\r");
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings().withChars("§,\"\r\n ").ofMaxLength(30);
    }

    private static String quoted(String cell, String separator) {
        boolean plain = cell.equals(cell.strip()) && !cell.contains(separator) && cell.matches("[^\"\n]*");
        return plain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
    }

    private static CsvTable read(String text) throws IOException {
        Path file = Files.createTempFile("table", ".csv");
        try {
            return CsvTable.read(Files.writeString(file, text), Encoding.UTF_8, COLUMNS);
        } finally {
            Files.delete(file);
        }
    }
}
