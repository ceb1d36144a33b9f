package dev.proofload.atomicity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Write;
import dev.proofload.stores.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final Path FIXTURE = Path.of("src/test/resources/journal-format-1.jsonl");
    private static final Write WRITE = new Write(
            "17",
            "r-1",
            "v-1",
            Map.of("amount", "9.50"),
            2,
            10,
            1800000000000L,
            1800000000012L,
            Outcome.ACKNOWLEDGED,
            "200");

    @TempDir
    Path folder;

    @Test
    void isWrittenAsItsFormatSays() throws IOException {
        Path file = folder.resolve("journal");
        try (Journal journal = new Journal(file, "3f9c1a2b", List.of("orders", "payments"))) {
            journal.add(WRITE);
            journal.add(new Journal.Read("17", "payments", 1800000000030L, Presence.PREPARED, "transaction r-1"));
            journal.add(new Journal.Anomaly("17", "inDoubt"));
        }
        assertThat(file).hasSameTextualContentAs(FIXTURE);
    }

    @Test
    void aKeptTokenIsNotInTheFileAndComesBackForTheSweep() throws IOException {
        Write write = new Write(
                "17", "r-1", "v-1", Map.of("token", "hush-ü", "amount", "9.50"), 2, 10, 1, 2, Outcome.UNKNOWN, "");
        Path file = folder.resolve("journal");
        List<Write> replayed = new ArrayList<>();

        try (Journal journal = new Journal(file, "3f9c1a2b", List.of("orders"))) {
            journal.add(write);
            journal.replay(replayed::add);
        }

        assertThat(replayed).containsExactly(write);
        assertThat(Files.readString(file)).contains("9.50").doesNotContain("hush");
    }

    @Test
    void aLastLineThatWasCutShortLosesNothingElse() throws IOException {
        List<Journal.Line> lines = read(Files.readString(FIXTURE) + "{\"write\":{\"id\":\"1");
        assertThat(lines).hasSize(4);
        assertThat(lines.get(1).write()).isEqualTo(WRITE);
    }

    @Test
    void aDamagedLineInTheMiddleIsAnError() {
        assertThatThrownBy(() -> read("{\"wri\n" + Files.readString(FIXTURE))).isInstanceOf(IOException.class);
    }

    @Test
    void aNewerFormatIsRefused() {
        assertThatThrownBy(() -> read(Files.readString(FIXTURE).replace("\"format\":1", "\"format\":2")))
                .hasMessageContaining("newer Proofload");
    }

    private List<Journal.Line> read(String text) throws IOException {
        List<Journal.Line> lines = new ArrayList<>();
        Journal.read(Files.writeString(folder.resolve("journal"), text), lines::add);
        return lines;
    }
}
