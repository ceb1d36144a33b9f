package dev.proofload.monitor.log;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;

/** Turns bytes into lines as they come. A byte that does not fit spoils one character, and the rest of the log stays readable. */
final class LogLines {
    static final int CHUNK = 1 << 16;
    private static final int LONGEST_LINE = 1 << 15;

    private final CharsetDecoder decoder;
    private final Consumer<String> lines;
    private final ByteBuffer bytes = ByteBuffer.allocate(2 * CHUNK);
    private final CharBuffer characters = CharBuffer.allocate(2 * CHUNK);
    private final StringBuilder line = new StringBuilder();

    /** {@code head} is the start of the whole log, where a byte order mark would be. */
    LogLines(Encoding encoding, byte[] head, Consumer<String> lines) throws IOException {
        this.decoder = encoding.charsetOf(head)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        this.lines = lines;
    }

    /** Takes at most {@link #CHUNK} bytes. */
    void add(byte[] more, int length) {
        decoder.decode(bytes.put(more, 0, length).flip(), characters.clear(), false);
        bytes.compact();
        for (characters.flip(); characters.hasRemaining(); ) {
            char next = characters.get();
            // A file that is emptied under its writer starts with zeros.
            boolean padding = line.isEmpty() && (next == 0 || next == '\uFEFF');
            if (next == '\n') {
                end();
            } else if (next != '\r' && !padding && line.length() < LONGEST_LINE) {
                line.append(next);
            }
        }
    }

    /** Passes on the line so far. */
    void end() {
        String text = line.toString();
        line.setLength(0);
        if (text.length() > 3 && text.charAt(1) == 0 && text.charAt(3) == 0) {
            throw new BadInputException(
                    "it is not " + decoder.charset() + " text. Name its encoding, such as -Jencoding=UTF-16LE");
        }
        if (!text.isEmpty()) {
            lines.accept(text);
        }
    }
}
