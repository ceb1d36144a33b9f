package dev.proofload.settings;

import com.google.common.collect.Sets;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.FailableBiFunction;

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

    /** Spaces count only inside quotes. */
    private static final class Cells extends AbstractBaseCsvCallbackHandler<List<String>> {
        private List<String> row = new ArrayList<>();

        /** Where the row starts that was read last, or could not be read. */
        long line() {
            return getStartingLineNumber();
        }

        @Override
        protected void handleBegin(long line) {
            row = new ArrayList<>();
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            String text = new String(buffer, offset, length);
            row.add(quoted ? text : text.strip());
        }

        @Override
        protected List<String> buildRecord() {
            return row;
        }
    }

    public static CsvTable read(Path file, Encoding encoding, List<String> required) {
        return withEachSeparator(file, encoding, (records, cells) -> {
                    Optional<List<String>> header = header(records, required);
                    if (header.isEmpty()) {
                        return Optional.<CsvTable>empty();
                    }
                    requireOnce(file, cells.line(), header.get(), required);
                    return Optional.of(new CsvTable(file, header.get(), rows(file, header.get(), records, cells)));
                })
                .orElseThrow(() -> new BadInputException(
                        file + ": found no header row that names the columns " + String.join(" and ", required)
                                + ". Make \"" + String.join(",", required) + "\" the first line."));
    }

    /**
     * For a table whose columns are not known. Its header is the row with the most of these names, and of several such the
     * widest. If no row has any, it is the first row.
     */
    public static CsvTable readNaming(Path file, Encoding encoding, Collection<String> names) {
        Set<String> wanted = Set.copyOf(keys(List.copyOf(names)));
        Function<List<String>, Integer> named =
                row -> Sets.intersection(Set.copyOf(keys(row)), wanted).size();
        List<List<String>> candidates = new ArrayList<>();
        withEachSeparator(file, encoding, (records, cells) -> {
            List<List<String>> rows = firstRows(records);
            rows.stream().limit(1).forEach(candidates::add);
            rows.stream().filter(row -> named.apply(row) > 0).forEach(candidates::add);
            return Optional.empty();
        });
        return read(
                file,
                encoding,
                candidates.stream()
                        .reduce(BinaryOperator.maxBy(Comparator.comparing(named).thenComparing(List::size)))
                        .orElseThrow(() -> new BadInputException(file + " has no header row.")));
    }

    /** Reads the file anew with each separator that it may have, until a reading gives something. */
    private static <T> Optional<T> withEachSeparator(
            Path file,
            Encoding encoding,
            FailableBiFunction<Iterator<List<String>>, Cells, Optional<T>, IOException> reading) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    "there is no file " + file.toAbsolutePath().normalize() + ".");
        }
        try {
            if (Files.size(file) > (long) LARGEST_MEGABYTES << 20) {
                throw new BadInputException(file + " is larger than the limit of " + LARGEST_MEGABYTES + " MB.");
            }
            for (String separator : separators(file, encoding)) {
                Cells cells = new Cells();
                try (InputStream bytes = Files.newInputStream(file);
                        CsvReader<List<String>> reader =
                                reader(separator).build(cells, encoding.open(file.toString(), bytes))) {
                    Optional<T> found = reading.apply(reader.iterator(), cells);
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(file + " cannot be read: " + e, e);
        }
        return Optional.empty();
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

    private static CsvReader.CsvReaderBuilder reader(String separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false);
    }

    /** The parser wraps whatever is thrown while it reads, such as a complaint about the encoding. */
    private static void throwIfBadInput(CsvParseException wrapper) {
        if (wrapper.getCause() instanceof BadInputException cause) {
            throw cause;
        }
    }

    private static Optional<List<String>> header(Iterator<List<String>> records, List<String> required) {
        try {
            for (int seen = 0; seen < HEADER_WITHIN_ROWS && records.hasNext(); seen++) {
                List<String> cells = records.next();
                if (keys(cells).containsAll(keys(required))) {
                    return Optional.of(
                            withoutBlankEnd(cells).stream().map(String::strip).toList());
                }
            }
            return Optional.empty();
        } catch (CsvParseException quotesDoNotFitThisSeparator) {
            throwIfBadInput(quotesDoNotFitThisSeparator);
            return Optional.empty();
        }
    }

    /** The cells that are not blank, of the rows that may be the header and have any. */
    private static List<List<String>> firstRows(Iterator<List<String>> records) {
        List<List<String>> rows = new ArrayList<>();
        try {
            for (int seen = 0; seen < HEADER_WITHIN_ROWS && records.hasNext(); seen++) {
                rows.add(records.next().stream().filter(cell -> !cell.isBlank()).toList());
            }
        } catch (CsvParseException quotesDoNotFitThisSeparator) {
            throwIfBadInput(quotesDoNotFitThisSeparator);
        }
        rows.removeIf(List::isEmpty);
        return rows;
    }

    private static void requireOnce(Path file, long line, List<String> header, List<String> required) {
        for (String column : required) {
            if (Collections.frequency(keys(header), key(column)) > 1) {
                throw errorAt(file, line, "two columns are named " + column + ". Rename or remove one.");
            }
        }
    }

    private static List<Row> rows(Path file, List<String> header, Iterator<List<String>> records, Cells parsed)
            throws IOException {
        CsvRows rows = new CsvRows(header.size(), (int) Files.size(file));
        try {
            while (records.hasNext()) {
                List<String> cells = withoutBlankEnd(records.next());
                long line = parsed.line();
                if (cells.size() > header.size()) {
                    throw errorAt(
                            file,
                            line,
                            "found " + cells.size() + (cells.size() == 1 ? " value" : " values")
                                    + ", expected the header's " + header.size()
                                    + ". Put double quotes around a value that contains the separator.");
                }
                if (cells.stream().anyMatch(cell -> cell.indexOf(CsvRows.END_OF_CELL) >= 0)) {
                    throw errorAt(file, line, "found a zero byte, which no text has. Save the file again.");
                }
                if (!cells.isEmpty() && !cells.equals(header)) {
                    rows.append(line, cells);
                }
            }
        } catch (CsvParseException e) {
            throwIfBadInput(e);
            throw errorAt(
                    file,
                    parsed.line(),
                    "a quoted value does not end where it should. Write a \" inside quotes as \"\".");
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
