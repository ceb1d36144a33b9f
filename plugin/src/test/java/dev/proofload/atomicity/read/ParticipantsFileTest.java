package dev.proofload.atomicity.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import dev.proofload.stores.read.DeclaredParticipant;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParticipantsFileTest {
    private static final String FILE = """
            {"format": 1, "participants": [
              {"name": "Café", "url": "http://${host}/o/{id}", "headers": {"X-Key": "${key:-none}"}},
              {"type": "grpc", "query": {"id": "{id}"}, "complete": true}
            ]}
            """;

    @TempDir
    Path folder;

    @Test
    void parametersObjectsAndDefaultsAreFilledIn() throws IOException {
        List<DeclaredParticipant> declared = read(FILE.getBytes(StandardCharsets.UTF_8));
        assertThat(declared).extracting(DeclaredParticipant::name).containsExactly("Café", "participant 2");
        assertThat(declared.get(0).texts())
                .containsEntry("url", "http://shop.test/o/{id}")
                .containsEntry("headers", "X-Key: none");
        assertThat(declared.get(1).texts())
                .containsEntry("query", "{\"id\":\"{id}\"}")
                .containsEntry("complete", "true");
        assertThat(declared.get(1).path("a.proto")).isEqualTo(folder.resolve("a.proto"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileAsEditorsSaveItReadsTheSame(String charset) throws IOException {
        String saved = "\uFEFF// stores\r\n"
                + FILE.replace("\n", "\r\n").replace("\"url\"", "\"URL\"").replace("true}", "true},");
        assertThat(read(saved.getBytes(charset))).isEqualTo(read(FILE.getBytes(StandardCharsets.UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"valuPath": "v"}]                | Did you mean "valuePath"
            [{"url": "${missing}"}]            | the parameter missing
            [{"password": hunter22}]           | not valid JSON
            []                                 | no participants
            {"format": 2, "participants": []}  | newer Proofload
            """)
    void aBadFileIsRefusedWithItsCause(String text, String words) {
        assertThatThrownBy(() -> read(text.getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("stores.json", words)
                .hasMessageNotContaining("hunter22");
    }

    private List<DeclaredParticipant> read(byte[] bytes) throws IOException {
        return ParticipantsFile.read(
                Files.write(folder.resolve("stores.json"), bytes),
                Map.of(),
                name -> Optional.ofNullable(Map.of("host", "shop.test").get(name)));
    }
}
