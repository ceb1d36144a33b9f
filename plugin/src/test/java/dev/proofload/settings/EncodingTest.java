package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    /** The last two are a character whose second half looks like a bad byte, and a replacement character as text. */
    private static final String TEXT = "Größe €\n\uD83C\uDFFF\uFFFD";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkWinsOverTheNamedEncoding(String charset) throws IOException {
        assertThat(read(new Encoding("windows-1252"), ("\uFEFF" + TEXT).getBytes(charset), false))
                .isEqualTo(TEXT);
    }

    @Test
    void withoutAMarkOnlyTheNamedEncodingIsTried() throws IOException {
        byte[] local = "<?xml version='1.0' encoding='windows-1252'?>\nGröße €".getBytes("windows-1252");
        assertThat(read(new Encoding("cp1252"), local, false)).endsWith("Größe €");
        assertThatThrownBy(() -> read(Encoding.UTF_8, local, false))
                .hasMessageContainingAll("a.txt, line 2: this is not UTF-8 text", "-Jencoding");
        assertThatThrownBy(() -> read(new Encoding("cp1252"), new byte[] {(byte) 0x81}, false))
                .hasMessageContaining("line 1: this is not windows-1252 text");
    }

    @Test
    void anUnknownEncodingIsNamed() {
        assertThatThrownBy(() -> read(new Encoding("ANSI"), new byte[0], false))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("encoding", "ANSI", "windows-1252");
    }

    @Test
    void halfACharacterIsLeftOutOnlyAtTheEndOfAFileThatMayBeCutOff() throws IOException {
        byte[] cut = Arrays.copyOf("a€".getBytes(StandardCharsets.UTF_8), 3);
        assertThat(read(Encoding.UTF_8, cut, true)).isEqualTo("a");
        assertThatThrownBy(() -> read(Encoding.UTF_8, cut, false)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> read(Encoding.UTF_8, Arrays.copyOf(cut, 4), true))
                .isInstanceOf(BadInputException.class);
    }

    @Property(seed = "3", tries = 60)
    void aBadByteIsNamedByItsLineHoweverFarInItIs(
            @ForAll("lineEnds") String lineEnd, @ForAll @IntRange(max = 9000) int before) throws IOException {
        String good = (TEXT.replace("\n", "") + lineEnd).repeat(before);
        byte[] bytes = (good + "? more" + lineEnd).getBytes(StandardCharsets.UTF_8);
        assertThat(read(Encoding.UTF_8, bytes, false)).startsWith(good);
        bytes[good.getBytes(StandardCharsets.UTF_8).length] = (byte) 0xF6;
        assertThatThrownBy(() -> read(Encoding.UTF_8, bytes, true)).hasMessageContaining("line " + (before + 1) + ":");
    }

    @Provide
    Arbitrary<String> lineEnds() {
        return Arbitraries.of("\n", "\r\n", "\r");
    }

    private static String read(Encoding encoding, byte[] bytes, boolean mayBeCutOff) throws IOException {
        return IOUtils.toString(encoding.open("a.txt", new ByteArrayInputStream(bytes), mayBeCutOff));
    }
}
