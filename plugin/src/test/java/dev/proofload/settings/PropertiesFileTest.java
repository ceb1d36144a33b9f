package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesFileTest {
    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file=C:\\users\\s3cret",
                "file = C:\\temp\\new\\s3cret",
                "file: d:\\s3cret\\",
                "files=a.proto,C:\\s3cret",
                "login=CORP\\user-s3cret"
            })
    void singleBackslashesThatCannotBeMeantAreRefused(String line) {
        assertThatThrownBy(() -> read("a=1\r\n" + line + "\r\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("run.properties, line 2", "backslashes")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aBackslashThatJavaDropsGetsANote() throws IOException {
        assertThat(read("a=1\npassword=pa\\ss\n")).containsEntry("password", "pass");
        assertThat(notes).singleElement().asString().contains("line 2", "backslash");
    }

    @Test
    void quotesAroundAValueStayAndGetANote() throws IOException {
        assertThat(read("password = \"a b\"\n")).containsEntry("password", "\"a b\"");
        assertThat(notes).singleElement().asString().contains("line 1", "quotes");
    }

    @Test
    void escapesAndCommentsReadAsJavaReadsThem() throws IOException {
        assertThat(read("""
                        # as in C:\\users\\x\\
                        path=C\\:\\\\users\\\\x
                        headers=A: 1\\nB: \\u00e9\\
                            #2
                        body={\\"a\\":1}
                        """)).isEqualTo(Map.of("path", "C:\\users\\x", "headers", "A: 1\nB: é#2", "body", "{\"a\":1}"));
        assertThat(notes).isEmpty();
    }

    @Test
    void utf16WithoutAMarkIsNotTakenForNames() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "loops=2\n", StandardCharsets.UTF_16LE);
        assertThatThrownBy(() -> PropertiesFile.read(file, Encoding.UTF_8, notes::add))
                .hasMessageContainingAll("line 1", "-Jencoding");
        assertThat(PropertiesFile.read(file, new Encoding("UTF-16LE"), notes::add))
                .isEqualTo(Map.of("loops", "2"));
    }

    private Map<String, String> read(String text) throws IOException {
        return PropertiesFile.read(
                Files.writeString(folder.resolve("run.properties"), text), Encoding.UTF_8, notes::add);
    }
}
