package dev.proofload.settings;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Turns a user's file into text. A byte order mark decides, and otherwise this encoding does. A byte that does not fit
 * is a {@link BadInputException} with the file and the line, also from the readers. Immutable.
 */
public final class Encoding {
    public static final Encoding UTF_8 = new Encoding("");

    /** JMeter saves plans as UTF-8, so the encoding that is named for other files must not garble them. */
    public static final Encoding OF_PLANS = new Encoding("", "Save the file as UTF-8.");

    private final String name;
    private final String advice;

    /** The name is checked when a file is opened, since a plan may mean something else by {@code encoding}. */
    public Encoding(String name) {
        this(name, "Save the file as UTF-8 text, or name its encoding, such as -Jencoding=windows-1252.");
    }

    private Encoding(String name, String advice) {
        this.name = name.strip();
        this.advice = advice;
    }

    public String read(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return IOUtils.toString(open(file.toString(), bytes));
        }
    }

    public Reader open(String file, InputStream bytes) throws IOException {
        return open(file, bytes, false);
    }

    /** Of a file that may be cut off, as by a writer that was killed, half a character at the very end is left out. */
    public Reader open(String file, InputStream bytes, boolean mayBeCutOff) throws IOException {
        BOMInputStream marked = marked(bytes);
        Charset charset = charsetOf(marked);
        String problem = "this is not " + charset + " text"
                + (marked.hasBOM()
                        ? ", as the file's byte order mark says it is. Save the file again."
                        : ". " + advice);
        return new StrictReader(marked, charset, mayBeCutOff, line -> file + ", line " + line + ": " + problem);
    }

    /** For a file that is read from its middle, given its first bytes. */
    public Charset charsetOf(byte[] head) throws IOException {
        return charsetOf(marked(new ByteArrayInputStream(head)));
    }

    private Charset charsetOf(BOMInputStream marked) throws IOException {
        return marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : named();
    }

    private static BOMInputStream marked(InputStream bytes) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private Charset named() {
        try {
            return name.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw Parsers.unexpected(name, "the name of an encoding, such as UTF-8 or windows-1252")
                    .at("Parameter encoding");
        }
    }
}
