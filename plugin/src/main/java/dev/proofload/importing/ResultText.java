package dev.proofload.importing;

import dev.proofload.results.Finding;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;

/** A result file's text, unzipped if need be, that knows its start and whether it was cut off. For one thread. */
final class ResultText extends Reader {
    private static final int HEAD = 1 << 16;

    private final Path file;
    private final BufferedReader text;
    private final String head;

    private boolean atEnd;
    private boolean withinLine;
    private String cut = "";

    ResultText(Path file, Encoding encoding) throws IOException {
        this.file = file;
        InputStream bytes = bytes();
        try {
            text = new BufferedReader(encoding.open(name(), new BufferedInputStream(bytes), true), HEAD);
            text.mark(HEAD);
            char[] start = new char[HEAD];
            head = new String(start, 0, IOUtils.read(text, start));
            text.reset();
        } catch (IOException | BadInputException e) {
            bytes.close();
            throw e;
        }
    }

    String name() {
        return file.toString();
    }

    String head() {
        return head;
    }

    /** Whether the reader has met the end of the text, and no line break came before it. */
    boolean isAtEndWithinLine() {
        return atEnd && withinLine;
    }

    void markCut(String where) {
        cut = where;
    }

    Optional<Finding> cut() {
        return cut.isEmpty() ? Optional.empty() : Optional.of(cutOff(file, cut));
    }

    static Finding cutOff(Path file, String where) {
        return Finding.inconclusive(
                "file-cut", file + " is cut off: " + where + ". These are the results before the cut.");
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = text.read(buffer, offset, length);
        atEnd = count < 0;
        if (count > 0) {
            withinLine = buffer[offset + count - 1] != '\n' && buffer[offset + count - 1] != '\r';
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private InputStream bytes() throws IOException {
        // On Java 17 the stream of Files.newInputStream cannot be buffered when the file is a pipe.
        InputStream raw = new BufferedInputStream(new FileInputStream(file.toFile()), HEAD);
        raw.mark(2);
        boolean zipped = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        raw.reset();
        return !zipped
                ? raw
                : new FilterInputStream(new GZIPInputStream(raw, HEAD)) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        try {
                            return super.read(buffer, offset, length);
                        } catch (EOFException e) {
                            markCut("its gzip stream ends early");
                            return -1;
                        }
                    }
                };
    }
}
