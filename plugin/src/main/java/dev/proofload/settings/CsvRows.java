package dev.proofload.settings;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.apache.commons.lang3.StringUtils;

/**
 * A table's rows, packed into one text. As objects, millions of short rows would take twenty times their file's size.
 * Filled on one thread, and then only read.
 */
final class CsvRows extends AbstractList<CsvTable.Row> implements RandomAccess {
    /** Ends each cell, so no cell may hold it. */
    static final char END_OF_CELL = '\0';

    private final int width;
    private final StringBuilder cells;
    private int[] starts = new int[16];
    private int[] lines = new int[16];
    private int size;

    CsvRows(int width, int characters) {
        this.width = width;
        cells = new StringBuilder(characters);
    }

    /** Cells that a row lacks at its end are read as empty. */
    void append(long line, List<String> row) {
        if (size + 1 == starts.length) {
            starts = Arrays.copyOf(starts, size + size / 2);
            lines = Arrays.copyOf(lines, starts.length);
        }
        row.forEach(cell -> cells.append(cell).append(END_OF_CELL));
        lines[size++] = (int) line;
        starts[size] = cells.length();
    }

    @Override
    public CsvTable.Row get(int index) {
        Objects.checkIndex(index, size);
        String[] row = Arrays.copyOf(
                StringUtils.splitPreserveAllTokens(cells.substring(starts[index], starts[index + 1]), END_OF_CELL),
                width);
        Arrays.setAll(row, at -> Objects.toString(row[at], ""));
        return new CsvTable.Row(lines[index], List.of(row));
    }

    @Override
    public int size() {
        return size;
    }
}
