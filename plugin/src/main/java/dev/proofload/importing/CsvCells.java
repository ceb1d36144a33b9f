package dev.proofload.importing;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.proofload.importing.CsvLayout.Column;
import dev.proofload.settings.FormulaEscape;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The current row of a JMeter CSV file. Files have millions of rows and few different texts, so numbers are read in
 * place and texts are reused. For one thread.
 */
final class CsvCells extends AbstractBaseCsvCallbackHandler<CsvCells> {
    private static final int MOST_COLUMNS = 256;
    private static final int MOST_DIGITS = 18;
    private static final int TEXTS_KEPT = 1 << 12;
    private static final long NO_NUMBER = -1;
    private static final Set<Column> NUMERIC = EnumSet.of(
            Column.TIME_STAMP, Column.ELAPSED, Column.BYTES, Column.SENT_BYTES, Column.IDLE_TIME, Column.ALL_THREADS);

    private record Text(CharBuffer characters, String stripped) {}

    private final Map<Column, Integer> places = new EnumMap<>(Column.class);
    private final boolean[] wanted = new boolean[MOST_COLUMNS];
    private final boolean[] numeric = new boolean[MOST_COLUMNS];
    private final String[] texts = new String[MOST_COLUMNS];
    private final long[] numbers = new long[MOST_COLUMNS];
    private final @Nullable Text[] seen = new Text[TEXTS_KEPT];
    private boolean startsWithLetter;
    private boolean blank;
    private int urlAt = -1;
    private int successAt;

    void use(Map<Column, Integer> columns) {
        places.clear();
        Arrays.fill(wanted, false);
        columns.forEach((column, index) -> {
            if (index < MOST_COLUMNS) {
                places.put(column, index);
                wanted[index] = true;
                numeric[index] = NUMERIC.contains(column);
            }
        });
        successAt = places.getOrDefault(Column.SUCCESS, 0);
        urlAt = places.getOrDefault(Column.URL, -1) > successAt ? places.getOrDefault(Column.URL, -1) : -1;
    }

    long line() {
        return getStartingLineNumber();
    }

    int width() {
        return getFieldCount();
    }

    boolean isBlank() {
        return blank;
    }

    boolean isPlainNumber(Column column) {
        return number(column) != NO_NUMBER;
    }

    long number(Column column) {
        int index = indexOf(column);
        return index < 0 ? NO_NUMBER : numbers[index];
    }

    String text(Column column) {
        int index = indexOf(column);
        if (index < 0) {
            return "";
        }
        return numbers[index] == NO_NUMBER ? texts[index] : Long.toString(numbers[index]);
    }

    /** The whole row if it starts with a letter, as the header of an appended run does; otherwise nothing. */
    List<String> words() {
        return startsWithLetter ? Arrays.asList(texts).subList(0, Math.min(width(), MOST_COLUMNS)) : List.of();
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        if (index == 0) {
            startsWithLetter = length > 0 && Character.isLetter(buffer[offset]);
            blank = true;
        }
        if (index >= MOST_COLUMNS || !(wanted[index] || startsWithLetter)) {
            return;
        }
        // URLs tend to differ from row to row, and past the first rows only a failure's is used.
        if (index == urlAt
                && !startsWithLetter
                && "true".equals(texts[successAt])
                && line() > RowOutline.ROWS_WITH_ADDRESS) {
            texts[index] = "";
            return;
        }
        numbers[index] = numeric[index] ? digits(buffer, offset, length) : NO_NUMBER;
        texts[index] = numbers[index] == NO_NUMBER ? reused(buffer, offset, length) : "";
        blank &= numbers[index] == NO_NUMBER && texts[index].isEmpty();
    }

    @Override
    protected CsvCells buildRecord() {
        return this;
    }

    private int indexOf(Column column) {
        Integer index = places.get(column);
        return index == null || index >= width() ? -1 : index;
    }

    private String reused(char[] buffer, int offset, int length) {
        int hash = 0;
        for (int at = offset; at < offset + length; at++) {
            hash = hash * 31 + buffer[at];
        }
        int slot = hash & (TEXTS_KEPT - 1);
        Text known = seen[slot];
        if (known != null
                && Arrays.equals(
                        known.characters().array(), 0, known.characters().length(), buffer, offset, offset + length)) {
            return known.stripped();
        }
        String text = FormulaEscape.unescape(new String(buffer, offset, length)).strip();
        if (length < TEXTS_KEPT) {
            seen[slot] = new Text(CharBuffer.wrap(Arrays.copyOfRange(buffer, offset, offset + length)), text);
        }
        return text;
    }

    /** With a leading zero it may be a date of the user's own format. */
    private static long digits(char[] buffer, int offset, int length) {
        if (length == 0 || length > MOST_DIGITS || (length > 1 && buffer[offset] == '0')) {
            return NO_NUMBER;
        }
        long number = 0;
        for (int at = offset; at < offset + length; at++) {
            if (buffer[at] < '0' || buffer[at] > '9') {
                return NO_NUMBER;
            }
            number = number * 10 + buffer[at] - '0';
        }
        return number;
    }
}
