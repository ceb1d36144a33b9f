package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TroubleshootingTest {
    /** A heading quotes a message, with … where the message names the user's own things. */
    @Test
    void eachHeadingIsAMessageInTheCode() throws IOException {
        List<String> sources = Stream.concat(
                        Texts.SOURCES.stream()
                                .map(source ->
                                        source.replaceAll("\"\\s*\\+\\s*\"", "").replace("\\\"", "\"")),
                        Stream.of(Files.readString(Path.of("../scripts/proofload"))))
                .toList();

        assertThat(Texts.find("(?m)^### (.*)", Texts.page("troubleshooting")))
                .hasSizeGreaterThan(20)
                .allMatch(heading -> sources.stream()
                        .anyMatch(source ->
                                Stream.of(heading.split("…")).map(String::strip).allMatch(source::contains)));
    }
}
