package dev.proofload.importing;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a JMeter CSV file has what: told from its header, or from its first row when it has none.
 *
 * @param firstLine the line of the first row of samples
 * @param places the index of each column that is there
 */
record CsvLayout(char delimiter, long firstLine, Map<Column, Integer> places) {
    private static final Pattern AFTER_FIRST_FIELD = Pattern.compile("^(?:timeStamp|\\d{13})([^\\w\"\\r\\n])");
    private static final Pattern NAME_SPACING = Pattern.compile("[\\h_\"-]");
    private static final int MOST_TITLE_ROWS = 100;
    private static final Pattern THREAD_NAME = Pattern.compile(".* \\d+-\\d+");

    /** The columns that are read, named as in JMeter's header. */
    enum Column {
        TIME_STAMP,
        ELAPSED,
        LABEL,
        RESPONSE_CODE,
        RESPONSE_MESSAGE,
        THREAD_NAME,
        SUCCESS,
        FAILURE_MESSAGE,
        URL,
        BYTES,
        SENT_BYTES,
        IDLE_TIME,
        ALL_THREADS,
        SAMPLE_COUNT,
        ERROR_COUNT
    }

    /** Empty when the start of the file has neither a header nor a row of samples. */
    static Optional<CsvLayout> of(String head, Timestamps timestamps) {
        Matcher own = AFTER_FIRST_FIELD.matcher(head);
        return ((own.find() ? own.group(1) : "") + ",;\t|")
                .chars()
                .mapToObj(delimiter -> of(head, (char) delimiter, timestamps))
                .flatMap(Optional::stream)
                .min(Comparator.comparingLong(CsvLayout::firstLine));
    }

    static CsvReader.CsvReaderBuilder reader(char delimiter) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(true)
                .allowExtraCharsAfterClosingQuote(true)
                .maxBufferSize(4 << 20);
    }

    /** The columns that a header names; none when the row is no header. */
    static Map<Column, Integer> named(List<String> cells) {
        List<String> names = cells.stream().map(CsvLayout::key).toList();
        Map<Column, Integer> places = new EnumMap<>(Column.class);
        for (Column column : Column.values()) {
            if (names.contains(key(column.name()))) {
                places.put(column, names.indexOf(key(column.name())));
            }
        }
        return places.size() >= 2 ? places : Map.of();
    }

    private static Optional<CsvLayout> of(String head, char delimiter, Timestamps timestamps) {
        try (CsvReader<CsvRecord> records = reader(delimiter).ofCsvRecord(head)) {
            for (CsvRecord record : records.stream().limit(MOST_TITLE_ROWS).toList()) {
                List<String> cells =
                        record.getFields().stream().map(String::strip).toList();
                if (!named(cells).isEmpty()) {
                    return Optional.of(new CsvLayout(delimiter, record.getStartingLineNumber() + 1, named(cells)));
                }
                if (isSample(cells, timestamps)) {
                    return Optional.of(new CsvLayout(delimiter, record.getStartingLineNumber(), inferred(cells)));
                }
            }
            return Optional.empty();
        } catch (IOException | CsvParseException notWithThisDelimiter) {
            return Optional.empty();
        }
    }

    private static boolean isSample(List<String> cells, Timestamps timestamps) {
        try {
            return cells.size() >= 4
                    && cells.stream().skip(3).anyMatch(Cells::isTruthInWords)
                    && Cells.whole(cells.get(1)) >= 0
                    && timestamps.parse(cells.get(0)) >= Sample.UNKNOWN;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** JMeter's columns come in a fixed order, of which any may be left out. */
    private static Map<Column, Integer> inferred(List<String> cells) {
        int success = IntStream.range(3, cells.size())
                .filter(at -> Cells.isTruthInWords(cells.get(at)))
                .findFirst()
                .orElseThrow();
        Map<Column, Integer> places = new EnumMap<>(
                Map.of(Column.TIME_STAMP, 0, Column.ELAPSED, 1, Column.LABEL, 2, Column.SUCCESS, success));
        int before = success > 3 && List.of("text", "bin", "").contains(cells.get(success - 1)) ? success - 1 : success;
        if (before == 6
                || (before > 3 && THREAD_NAME.matcher(cells.get(before - 1)).matches())) {
            places.put(Column.THREAD_NAME, --before);
        }
        if (before > 3) {
            places.put(Column.RESPONSE_CODE, 3);
        }
        if (before > 4) {
            places.put(Column.RESPONSE_MESSAGE, 4);
        }
        int at = success + 1;
        if (at < cells.size() && !StringUtils.isNumeric(cells.get(at))) {
            places.put(Column.FAILURE_MESSAGE, at++);
        }
        long numbers = cells.stream().skip(at).takeWhile(StringUtils::isNumeric).count();
        boolean urlFollows = at + numbers < cells.size();
        if (urlFollows) {
            places.put(Column.URL, at + (int) numbers);
        }
        if (numbers > 0) {
            places.put(Column.BYTES, at);
        }
        if (numbers == 7 || (numbers == 4 && urlFollows)) {
            places.putAll(Map.of(Column.SENT_BYTES, at + 1, Column.ALL_THREADS, at + 3));
        } else if (numbers >= 3 && numbers <= 5) {
            places.put(Column.ALL_THREADS, at + 2);
        }
        return places;
    }

    private static String key(String name) {
        return NAME_SPACING.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
