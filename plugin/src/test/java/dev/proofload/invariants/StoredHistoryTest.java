package dev.proofload.invariants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.JepsenExport;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixture is of format 1, and never changes. */
class StoredHistoryTest {
    private static final Path FIXTURE = Path.of("src/test/resources/history-1/history.jsonl");
    private static final List<String> FIGURES = List.of(
            "{keysWrong=1, off=1.0, belowMin=0, sumDrift=1.0}",
            "{duplicateClaims=1}",
            "{staleReads=1, unwrittenReads=0}");

    @TempDir
    Path folder;

    @Test
    void theFirstFormatIsReadAlsoAsAnEditorSavesIt() throws IOException {
        String saved = "\uFEFF" + Files.readString(FIXTURE).strip().replace("\n", "\r\n\r\n");

        for (byte[] bytes : List.of(Files.readAllBytes(FIXTURE), saved.getBytes(StandardCharsets.UTF_8))) {
            List<CheckedInvariant> checked = check(bytes);
            assertThat(checked).map(invariant -> invariant.figures().toString()).isEqualTo(FIGURES);
            assertThat(checked.get(0).doubts()).isEmpty();
            assertThat(checked.get(2).outcomes().of(Outcome.UNKNOWN)).isEqualTo(1);
            assertThat(checked.get(2).doubts()).singleElement().asString().contains("503");
        }
    }

    @Test
    void aHistoryCutAtAnyByteIsReadAndIsNeverTakenForWhole() throws IOException {
        byte[] whole = Files.readAllBytes(FIXTURE);

        for (int length = 0; length < whole.length - 1; length++) {
            assertThat(check(Arrays.copyOf(whole, length)))
                    .as("%d bytes", length)
                    .allMatch(invariant -> invariant.doubts().toString().contains("not whole"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"history\":1 | \"history\":2 | line 1: the history has format 2, which needs a newer Proofload",
                "\"10.5\" | \"many\" | line 5: found \"many\", expected a number",
                "\"10.5\" | \"1e999999999\" | line 5: found \"1e999999999\", expected a number",
                "\"end\":2, | \"end\":22, | line 12: operation 22 ends, and has not begun",
                "\"end\":2, | \"end\":2,, | line 12: Unexpected character",
                "\"end\":2,\"time\":5000000 | \"end\":2 | line 12: the event has no time",
                "\"begin\":3, | \"begin\":1, | line 13: operation 1 cannot begin after operation 2",
                "\"refused\" | \"maybe\" | line 16: found \"maybe\"",
                "\"kind\":\"unique\" | \"kind\":\"register\" | line 7: no unique \"tickets\" has been declared",
                "\"invariant\":\"memo\" | \"invariant\":\"../memo\" | line 4: found \"../memo\", expected a name"
            })
    void aDamagedHistoryIsRefusedWithItsLine(String right, String wrong, String message) throws IOException {
        byte[] damaged = Files.readString(FIXTURE).replace(right, wrong).getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> check(damaged)).isInstanceOf(IOException.class).hasMessageContaining(message);
    }

    @Test
    void theExportHasARecordForEachStartAndEnd() throws IOException {
        JepsenExport.write(HistorySource.of(List.of(FIXTURE)), name -> Files.newOutputStream(folder.resolve(name)));

        assertThat(records("memo"))
                .containsExactly(
                        "0 invoke write [\"a\",\"cr\u00e8me\"]",
                        "0 ok write [\"a\",\"cr\u00e8me\"]",
                        "0 invoke read [\"a\",null]",
                        "0 ok read [\"a\",null]",
                        "0 invoke write [\"a\",\"two\"]",
                        "0 fail write [\"a\",\"two\"]",
                        "0 invoke write [\"a\",\"three\"]",
                        "0 info write [\"a\",\"three\"]");
        assertThat(records("stock"))
                .startsWith("0 invoke add [\"bolts\",10.5]")
                .contains("1 invoke add [\"bolts\",-1]")
                .endsWith("1 ok read [\"bolts\",9.5]");
        List<String> claims = records("tickets");
        assertThat(claims.get(2))
                .startsWith("0 ok generate [\"\",\"#")
                .endsWith(claims.get(3).substring(1));
    }

    private List<String> records(String invariant) throws IOException {
        List<String> records = new ArrayList<>();
        for (JsonNode record : StrictJson.read(folder.resolve(invariant))) {
            assertThat(record.path("index").asInt()).isEqualTo(records.size());
            records.add(record.path("process").asInt() + " "
                    + record.path("type").asText() + " " + record.path("f").asText() + " " + record.path("value"));
        }
        return records;
    }

    private List<CheckedInvariant> check(byte[] history) throws IOException {
        Path file = Files.write(folder.resolve(HistorySource.FILE), history);
        return HistoryCheck.check(HistorySource.of(List.of(file)), Long.MAX_VALUE, (figure, write) -> {});
    }
}
