package dev.proofload.jmeter.data;

import com.google.common.collect.Maps;
import dev.proofload.run.Share;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CsvTable;
import dev.proofload.settings.Encoding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The rows of one file, as variables. Of several engines each takes every n-th, so they need not talk. Safe for any thread. */
final class DataFile {
    private final List<CsvTable.Row> rows;
    private final Map<String, Integer> columns = new HashMap<>();
    private final Share share;
    private final AtomicLong turns = new AtomicLong();
    private final AtomicLong used = new AtomicLong();

    DataFile(Path file, Encoding encoding, UsedVariables variables, Share share) {
        CsvTable table = CsvTable.readNaming(file, encoding, variables.all());
        if (table.rows().isEmpty()) {
            throw new BadInputException(file + " has a header but no rows.");
        }
        rows = table.rows();
        this.share = share;
        Stream.concat(table.columns().stream(), variables.undefined().stream())
                .filter(name -> !name.isEmpty() && table.indexOf(name) >= 0)
                .forEach(name -> columns.put(name, table.indexOf(name)));
    }

    /** After the last row comes the first. */
    Map<String, String> next() {
        return row((int) (place(turns) % rows.size()));
    }

    Optional<Map<String, String>> unused() {
        long place = place(used);
        return place < rows.size() ? Optional.of(row((int) place)) : Optional.empty();
    }

    Map<String, String> any(SplittableRandom random) {
        return row(random.nextInt(rows.size()));
    }

    private long place(AtomicLong counter) {
        return counter.getAndIncrement() * share.engines() + share.index();
    }

    private Map<String, String> row(int place) {
        return Maps.transformValues(columns, rows.get(place).cells()::get);
    }
}
