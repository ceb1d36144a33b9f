package dev.proofload.distributed.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.distributed.Session;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceivedFilesTest {
    @TempDir
    Path run;

    private ReceivedFiles files;

    @BeforeEach
    void open() {
        files = new ReceivedFiles(run.resolve("files"));
    }

    @Test
    void piecesMakeAFileThatIsDeletedWhileWhatThePlanWroteStays() throws IOException {
        files.append("home/data/users.csv", new byte[] {'a'});
        files.append("home/data/users.csv", new byte[] {'b'});
        Path written = Files.writeString(files.folder("home").resolve("tokens.csv"), "");
        assertThat(run.resolve("files/home/data/users.csv")).hasContent("ab");

        files.delete();

        assertThat(run.resolve("files/home").toFile().listFiles()).containsExactly(written.toFile());
    }

    @Test
    void nothingLandsOutsideTheRoot() {
        for (String name : List.of(
                "../run.json", "a/../../run.json", run.resolve("run.json").toString())) {
            assertThatThrownBy(() -> files.append(name, new byte[1])).hasMessageContaining("outside the run's folder");
        }
        assertThat(run).isEmptyDirectory();
    }

    @Test
    void theNumberOfFilesIsBounded() {
        for (int file = 0; file < Session.MOST_FILES; file++) {
            files.append("file" + file, new byte[0]);
        }

        assertThatThrownBy(() -> files.append("more", new byte[0])).isInstanceOf(BadInputException.class);
    }
}
