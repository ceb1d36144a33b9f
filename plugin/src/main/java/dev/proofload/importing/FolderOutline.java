package dev.proofload.importing;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.proofload.results.measures.RunOutline;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.FormulaEscape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;

/** Takes a folder's targets and the order of its steps from the start of its {@code results.jtl}, when it was stored without. */
final class FolderOutline {
    private static final int MOST_ROWS = 50_000;

    private FolderOutline() {}

    static RunOutline of(RunFolder folder) {
        RowOutline outline = new RowOutline();
        Sample sample = new Sample();
        try (CsvReader<NamedCsvRecord> rows = CsvLayout.reader(',').ofNamedCsvRecord(folder.jtl())) {
            rows.stream().limit(MOST_ROWS).forEach(row -> {
                sample.startMillis = Long.parseLong(row.getField("timeStamp"));
                sample.elapsed = Long.parseLong(row.getField("elapsed"));
                sample.idle = Long.parseLong(row.getField("IdleTime"));
                sample.message = row.getField("responseMessage");
                sample.thread = row.getField("threadName");
                sample.request = row.getField("URL");
                outline.add(sample, FormulaEscape.unescape(row.getField("label")), true);
            });
        } catch (IOException
                | UncheckedIOException
                | CsvParseException
                | NoSuchElementException
                | NumberFormatException e) {
            // The folder is whole without its rows, and those before a broken one still tell something.
        }
        return outline.finish();
    }
}
