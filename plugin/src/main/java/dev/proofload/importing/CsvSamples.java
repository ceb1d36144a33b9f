package dev.proofload.importing;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.proofload.importing.CsvLayout.Column;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Streams the rows of a JMeter CSV file into a {@link Cutter}. */
final class CsvSamples extends AbstractBaseCsvCallbackHandler<String[]> {
    private static final int MOST_COLUMNS = 256;

    private final ResultText text;
    private final Timestamps timestamps;
    private final Cutter cutter;
    private final SubResults subResults = new SubResults();
    private final Sample sample = new Sample();
    private final String[] cells = new String[MOST_COLUMNS];
    private final boolean[] wanted = new boolean[MOST_COLUMNS];
    private final Map<Column, Integer> places = new EnumMap<>(Column.class);
    private int usualWidth;
    private long unreadable;
    private String firstUnreadable = "";

    private CsvSamples(ResultText text, Timestamps timestamps, Cutter cutter) {
        this.text = text;
        this.timestamps = timestamps;
        this.cutter = cutter;
    }

    static void read(ResultText text, CsvLayout layout, Timestamps timestamps, Cutter cutter) throws IOException {
        CsvSamples rows = new CsvSamples(text, timestamps, cutter);
        rows.use(layout.places());
        try (CsvReader<String[]> reader = CsvLayout.reader(layout.delimiter()).build(rows, text)) {
            reader.forEach(row -> {
                if (rows.getStartingLineNumber() >= layout.firstLine()) {
                    rows.take();
                }
            });
        } catch (CsvParseException e) {
            text.markCut("line " + rows.getStartingLineNumber() + " starts a value of over 4 million characters");
        }
        if (rows.unreadable > 0) {
            cutter.report(Finding.inconclusive(
                    "unreadable-rows",
                    text.name() + ": " + Numbers.counted(rows.unreadable, "row")
                            + " could not be read and went uncounted." + " The first is " + rows.firstUnreadable));
        }
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        if (index < MOST_COLUMNS) {
            // A row that is not a sample is kept whole, since it may be the header of an appended run.
            boolean keep = wanted[index] || index == 0 || isWords(cells[0]);
            cells[index] = keep && length > 0 ? new String(buffer, offset, length).strip() : "";
        }
    }

    @Override
    protected String[] buildRecord() {
        return cells;
    }

    private static boolean isWords(String first) {
        return !first.isEmpty() && Character.isLetter(first.charAt(0));
    }

    private void use(Map<Column, Integer> columns) {
        for (Column needed : List.of(Column.ELAPSED, Column.SUCCESS)) {
            if (!columns.containsKey(needed)) {
                throw new BadInputException(
                        text.name() + " has no column \"" + needed.name().toLowerCase(Locale.ROOT)
                                + "\", without which it cannot be judged. Save the results with JMeter's default columns.");
            }
        }
        places.clear();
        places.putAll(columns);
        places.values().removeIf(index -> index >= MOST_COLUMNS);
        Arrays.fill(wanted, false);
        places.values().forEach(index -> wanted[index] = true);
    }

    private void take() {
        boolean shorter = getFieldCount() < usualWidth;
        usualWidth = getFieldCount();
        boolean unfinished = text.isAtEndWithinLine();
        try {
            fill();
        } catch (NumberFormatException e) {
            notASample(unfinished, String.valueOf(e.getMessage()));
            return;
        }
        if (unfinished && shorter) {
            text.markCut("it ends within line " + getStartingLineNumber());
        } else if (!subResults.isSubResult(sample)) {
            cutter.add(sample);
        }
    }

    private void fill() {
        sample.elapsed = Cells.whole(cell(Column.ELAPSED));
        sample.success = Cells.truth(cell(Column.SUCCESS));
        sample.startMillis =
                places.containsKey(Column.TIME_STAMP) ? timestamps.parse(cell(Column.TIME_STAMP)) : Sample.UNKNOWN;
        sample.label = cell(Column.LABEL);
        sample.code = cell(Column.RESPONSE_CODE);
        sample.message = cell(Column.RESPONSE_MESSAGE);
        sample.thread = cell(Column.THREAD_NAME);
        sample.failureMessage = cell(Column.FAILURE_MESSAGE);
        sample.receivedBytes = Cells.wholeOr(cell(Column.BYTES), 0);
        sample.sentBytes = Cells.wholeOr(cell(Column.SENT_BYTES), 0);
        sample.users = Cells.wholeOr(cell(Column.ALL_THREADS), Sample.UNKNOWN);
    }

    private void notASample(boolean unfinished, String value) {
        List<String> row = Arrays.asList(cells).subList(0, Math.min(getFieldCount(), MOST_COLUMNS));
        Map<Column, Integer> header = isWords(cells[0]) ? CsvLayout.named(row) : Map.of();
        if (row.stream().allMatch(String::isEmpty)) {
            usualWidth = 0;
        } else if (unfinished) {
            text.markCut("it ends within line " + getStartingLineNumber());
        } else if (!header.isEmpty()) {
            use(header);
        } else if (unreadable++ == 0) {
            firstUnreadable = "line " + getStartingLineNumber() + ", which has \"" + StringUtils.abbreviate(value, 60)
                    + "\" for its time stamp, time or success. For a time stamp of another form, give --timestamp-format.";
        }
    }

    private String cell(Column column) {
        Integer index = places.get(column);
        return index == null || index >= getFieldCount() ? "" : cells[index];
    }
}
