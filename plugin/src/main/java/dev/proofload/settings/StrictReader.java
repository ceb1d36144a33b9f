package dev.proofload.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.function.LongFunction;

/** Java's decoder, stopped at the first bad byte with the number of its line. For one thread. */
final class StrictReader extends Reader {
    /** Half a surrogate pair, which no valid bytes decode to. The decoder's own exception does not tell the place. */
    private static final char BAD_BYTE = '\uDFFF';

    private final Reader decoded;
    private final boolean mayBeCutOff;
    private final LongFunction<String> complaintAboutLine;
    private long line = 1;
    private char lastRead;

    StrictReader(InputStream bytes, Charset charset, boolean mayBeCutOff, LongFunction<String> complaintAboutLine) {
        decoded = new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(BAD_BYTE)));
        this.mayBeCutOff = mayBeCutOff;
        this.complaintAboutLine = complaintAboutLine;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = decoded.read(buffer, offset, length);
        int end = offset + count;
        char earlier = lastRead;
        for (int at = offset; at < end; at++) {
            char letter = buffer[at];
            if (letter > '\r' && letter != BAD_BYTE) {
                continue;
            }
            char before = at == offset ? earlier : buffer[at - 1];
            if (letter == '\r' || (letter == '\n' && before != '\r')) {
                line++;
            } else if (letter == BAD_BYTE && !Character.isHighSurrogate(before)) {
                if (mayBeCutOff && at == end - 1 && decoded.read() < 0) {
                    return count == 1 ? -1 : count - 1;
                }
                throw new BadInputException(complaintAboutLine.apply(line));
            }
        }
        lastRead = count > 0 ? buffer[end - 1] : earlier;
        return count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
