package dev.proofload.jmeter.samples;

import dev.proofload.settings.FormulaEscape;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jmeter.save.CSVSaveService;

/**
 * One row of a results file, built as UTF-8 in a buffer that is used again. Building it as a String would be the
 * largest part of what a sample costs the listener. For one thread.
 */
final class CsvRow {
    private static final char[] SPECIAL = {',', '"', '\r', '\n'};
    private static final int USUAL_BYTES = 256;
    private static final int MOST_KEPT_BYTES = 4096;
    private static final int LONGEST_NUMBER = 19;

    /** "0000" to "9999", one after another. */
    private static final byte[] FOUR_DIGITS = IntStream.range(10_000, 20_000)
            .mapToObj(number -> Integer.toString(number).substring(1))
            .collect(Collectors.joining())
            .getBytes(StandardCharsets.US_ASCII);

    private byte[] bytes = new byte[USUAL_BYTES];
    private int length;

    CsvRow number(long value) {
        if (value < 0) {
            return cell(encode(Long.toString(value)));
        }
        makeRoom(LONGEST_NUMBER);
        digits(value);
        return endCell(0);
    }

    /** A text as {@link #cell} takes it. */
    static byte[] encode(String text) {
        return CSVSaveService.quoteDelimiters(FormulaEscape.escape(text), SPECIAL)
                .getBytes(StandardCharsets.UTF_8);
    }

    CsvRow cell(byte[] encoded) {
        makeRoom(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        return endCell(encoded.length);
    }

    /** Ends the row, hands it over in one write, and begins the next. */
    void writeTo(OutputStream out) throws IOException {
        byte[] row = bytes;
        int size = length;
        row[size - 1] = '\n';
        length = 0;
        if (row.length > MOST_KEPT_BYTES) {
            bytes = new byte[USUAL_BYTES];
        }
        out.write(row, 0, size);
    }

    /** Four at a time, since a division for each digit was the largest part of a row's cost. */
    private void digits(long value) {
        if (value < 10) {
            bytes[length++] = (byte) ('0' + value);
            return;
        }
        int count = value < 100 ? 2 : value < 1000 ? 3 : 4;
        long leading = value / 10_000;
        if (leading > 0) {
            digits(leading);
        }
        int end = 4 * (int) (value - leading * 10_000) + 4;
        System.arraycopy(FOUR_DIGITS, end - count, bytes, length, count);
        length += count;
    }

    private CsvRow endCell(int size) {
        length += size;
        bytes[length++] = ',';
        return this;
    }

    private void makeRoom(int size) {
        if (length + size >= bytes.length) {
            bytes = Arrays.copyOf(bytes, length + size + USUAL_BYTES);
        }
    }
}
