package dev.proofload.importing;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.proofload.importing.CsvLayout.Column;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Streams the rows of a JMeter CSV file into an {@link IntervalBuilder}. */
final class CsvSamples {

    private final ResultText text;
    private final Timestamps timestamps;
    private final IntervalBuilder intervalBuilder;
    private final SubResults subResults = new SubResults();
    private final Sample sample = new Sample();
    private final CsvCells cells = new CsvCells();
    private boolean timed;
    private int usualWidth;
    private long unreadable;
    private String firstUnreadable = "";

    private CsvSamples(ResultText text, Timestamps timestamps, IntervalBuilder intervalBuilder) {
        this.text = text;
        this.timestamps = timestamps;
        this.intervalBuilder = intervalBuilder;
    }

    static void read(ResultText text, CsvLayout layout, Timestamps timestamps, IntervalBuilder intervalBuilder)
            throws IOException {
        CsvSamples rows = new CsvSamples(text, timestamps, intervalBuilder);
        rows.use(layout.places());
        try (CsvReader<CsvCells> reader = CsvLayout.reader(layout.delimiter()).build(rows.cells, text)) {
            for (CsvCells row : reader) {
                if (row.line() >= layout.firstLine()) {
                    rows.take();
                }
            }
        } catch (CsvParseException e) {
            // The parser wraps whatever is thrown while it reads.
            if (e.getCause() instanceof BadInputException || e.getCause() instanceof Error) {
                Throwables.throwIfUnchecked(e.getCause());
            }
            text.markCut("line " + rows.cells.line() + " starts a value of over 4 million characters");
        }
        if (rows.unreadable > 0) {
            intervalBuilder.report(Finding.inconclusive(
                    "unreadable-rows",
                    text.name() + ": " + Numbers.counted(rows.unreadable, "row")
                            + " could not be read and went uncounted." + " The first is " + rows.firstUnreadable));
        }
    }

    private void use(Map<Column, Integer> columns) {
        for (Column needed : List.of(Column.ELAPSED, Column.SUCCESS)) {
            if (!columns.containsKey(needed)) {
                throw new BadInputException(
                        text.name() + " has no column \"" + needed.name().toLowerCase(Locale.ROOT)
                                + "\", without which it cannot be judged. Save the results with JMeter's default columns.");
            }
        }
        cells.use(columns);
        timed = columns.containsKey(Column.TIME_STAMP);
    }

    private void take() {
        boolean shorter = cells.width() < usualWidth;
        usualWidth = cells.width();
        boolean unfinished = text.isAtEndWithinLine();
        try {
            fill();
        } catch (NumberFormatException e) {
            notASample(unfinished, String.valueOf(e.getMessage()));
            return;
        }
        if (unfinished && shorter) {
            text.markCut("it ends within line " + cells.line());
        } else if (!subResults.isSubResult(sample)) {
            intervalBuilder.add(sample);
        }
    }

    private void fill() {
        sample.elapsed = cells.isPlainNumber(Column.ELAPSED)
                ? cells.number(Column.ELAPSED)
                : Cells.whole(cells.text(Column.ELAPSED));
        sample.success = Cells.truth(cells.text(Column.SUCCESS));
        sample.startMillis = timed ? timestamp() : Sample.UNKNOWN;
        sample.label = cells.text(Column.LABEL);
        sample.code = cells.text(Column.RESPONSE_CODE);
        sample.message = cells.text(Column.RESPONSE_MESSAGE);
        sample.request = cells.text(Column.URL);
        sample.thread = cells.text(Column.THREAD_NAME);
        sample.failureMessage = cells.text(Column.FAILURE_MESSAGE);
        sample.receivedBytes = numberOr(Column.BYTES, 0);
        sample.sentBytes = numberOr(Column.SENT_BYTES, 0);
        sample.idle = numberOr(Column.IDLE_TIME, Sample.UNKNOWN);
        sample.users = numberOr(Column.ALL_THREADS, Sample.UNKNOWN);
        sample.count = Cells.count(cells.text(Column.SAMPLE_COUNT), 1);
        sample.errors = Cells.count(cells.text(Column.ERROR_COUNT), Sample.UNKNOWN);
        sample.settleCounts();
    }

    private long timestamp() {
        return cells.isPlainNumber(Column.TIME_STAMP) && timestamps.isEpochMillis(cells.number(Column.TIME_STAMP))
                ? cells.number(Column.TIME_STAMP)
                : timestamps.parse(cells.text(Column.TIME_STAMP));
    }

    private long numberOr(Column column, long otherwise) {
        return cells.isPlainNumber(column) ? cells.number(column) : Cells.wholeOr(cells.text(column), otherwise);
    }

    private void notASample(boolean unfinished, String value) {
        Map<Column, Integer> header = CsvLayout.named(cells.words());
        if (cells.isBlank()) {
            usualWidth = 0;
        } else if (unfinished) {
            text.markCut("it ends within line " + cells.line());
        } else if (!header.isEmpty()) {
            use(header);
        } else if (isRemark()) {
            intervalBuilder.report(Finding.note(
                    "other-rows", text.name() + ": line " + cells.line() + " is no sample, and is left out."));
        } else if (unreadable++ == 0) {
            firstUnreadable = "line " + cells.line() + ", which has \"" + StringUtils.abbreviate(value, 60)
                    + "\" for its time stamp, time, success or count. For a time stamp of another form, give --timestamp-format.";
        }
    }

    /** Such as a row of units or totals, which someone added in a spreadsheet. */
    private boolean isRemark() {
        return timed
                && !Cells.isTruthInWords(cells.text(Column.SUCCESS))
                && StringUtils.getDigits(cells.text(Column.TIME_STAMP)).isEmpty();
    }
}
