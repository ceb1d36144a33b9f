package dev.proofload.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A table for the console. Nothing is wrapped or cut, so that a path or a default can be copied. */
public final class Columns {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    public Columns(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    public void add(String... cells) {
        rows.add(List.of(cells));
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], cells[column].length());
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                line.append(StringUtils.rightPad(row.get(column), widths[column] + 2));
            }
            text.append(line.toString().stripTrailing()).append(System.lineSeparator());
        }
        return text.toString();
    }
}
