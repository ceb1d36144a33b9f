package dev.proofload.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;

/**
 * A table as spreadsheets save it. The header is the first row that names every required column, which also
 * settles the separator; rows above it and blank rows are left out. Errors name the file and the line but never quote
 * a cell, since any cell may be a password. Immutable.
 *
 * @param columns the header's names as written
 */
public record CsvTable(Path file, List<String> columns, List<Row> rows) {
    private static final int LARGEST_MEGABYTES = 64;
    private static final int HEADER_WITHIN_ROWS = 100;
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
    private static final Pattern DECLARED_SEPARATOR = Pattern.compile("\"?sep=([^\"\r\n])", Pattern.CASE_INSENSITIVE);
    private static final Pattern NAME_SPACING = Pattern.compile("[\\h\\v_-]");

    /** The cells of one row, at least one for each column, and the line of the file on which it starts. */
    public record Row(long line, List<String> cells) {
        @Override
        public String toString() {
            return "line " + line;
        }
    }

    public static CsvTable read(Path file, Encoding encoding, List<String> required) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    "there is no file " + file.toAbsolutePath().normalize() + ".");
        }
        try {
            if (Files.size(file) > (long) LARGEST_MEGABYTES << 20) {
                throw new BadInputException(file + " is larger than the limit of " + LARGEST_MEGABYTES + " MB.");
            }
            for (String separator : separators(file, encoding)) {
                try (InputStream bytes = Files.newInputStream(file);
                        CSVParser parser = CSVParser.parse(encoding.open(file.toString(), bytes), format(separator))) {
                    Iterator<CSVRecord> records = parser.iterator();
                    Optional<List<String>> header = header(records, required);
                    if (header.isPresent()) {
                        requireOnce(file, parser.getCurrentLineNumber(), header.get(), required);
                        return new CsvTable(file, header.get(), rows(file, header.get(), parser, records));
                    }
                }
            }
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e, e);
        }
        throw new BadInputException(file + ": found no header row that names the columns "
                + String.join(" and ", required) + ". Make \"" + String.join(",", required) + "\" the first line.");
    }

    /** Where the column stands, whatever its letter case and spacing; -1 when it is absent. */
    public int indexOf(String column) {
        return keys(columns).indexOf(key(column));
    }

    public BadInputException errorAt(Row row, String problem) {
        return errorAt(file, row.line(), problem);
    }

    private static List<String> separators(Path file, Encoding encoding) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            char[] start = new char[8];
            int length = IOUtils.read(encoding.open(file.toString(), bytes), start);
            Matcher declared = DECLARED_SEPARATOR.matcher(new String(start, 0, length));
            return declared.lookingAt() ? List.of(declared.group(1)) : SEPARATORS;
        }
    }

    private static CSVFormat format(String separator) {
        return CSVFormat.EXCEL
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .build();
    }

    private static Optional<List<String>> header(Iterator<CSVRecord> records, List<String> required) {
        try {
            for (int seen = 0; seen < HEADER_WITHIN_ROWS && records.hasNext(); seen++) {
                List<String> cells = records.next().toList();
                if (keys(cells).containsAll(keys(required))) {
                    return Optional.of(
                            withoutBlankEnd(cells).stream().map(String::strip).toList());
                }
            }
            return Optional.empty();
        } catch (UncheckedIOException quotesDoNotFitThisSeparator) {
            return Optional.empty();
        }
    }

    private static void requireOnce(Path file, long line, List<String> header, List<String> required) {
        for (String column : required) {
            if (Collections.frequency(keys(header), key(column)) > 1) {
                throw errorAt(file, line, "two columns are named " + column + ". Rename or remove one.");
            }
        }
    }

    private static List<Row> rows(Path file, List<String> header, CSVParser parser, Iterator<CSVRecord> records)
            throws IOException {
        CsvRows rows = new CsvRows(header.size(), (int) Files.size(file));
        long line = parser.getCurrentLineNumber() + 1;
        try {
            for (; records.hasNext(); line = parser.getCurrentLineNumber() + 1) {
                List<String> cells =
                        withoutBlankEnd(Arrays.asList(records.next().values()));
                if (cells.size() > header.size()) {
                    throw errorAt(
                            file,
                            line,
                            "found " + cells.size() + " values, expected the header's " + header.size()
                                    + ". Put double quotes around a value that contains the separator.");
                }
                if (cells.stream().anyMatch(cell -> cell.indexOf(CsvRows.END_OF_CELL) >= 0)) {
                    throw errorAt(file, line, "found a zero byte, which no text has. Save the file again.");
                }
                if (!cells.isEmpty() && !cells.equals(header)) {
                    rows.append(line, cells);
                }
            }
        } catch (UncheckedIOException e) {
            throw errorAt(file, line, "a quoted value does not end where it should. Write a \" inside quotes as \"\".");
        }
        return rows;
    }

    private static List<String> withoutBlankEnd(List<String> cells) {
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isBlank()) {
            end--;
        }
        return cells.subList(0, end);
    }

    private static List<String> keys(List<String> names) {
        return names.stream().map(CsvTable::key).toList();
    }

    private static String key(String name) {
        return NAME_SPACING.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static BadInputException errorAt(Path file, long line, String problem) {
        return new BadInputException(file + ", line " + line + ": " + problem);
    }
}
