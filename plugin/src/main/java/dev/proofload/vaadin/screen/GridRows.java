package dev.proofload.vaadin.screen;

import dev.proofload.vaadin.protocol.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The loaded rows of a grid at one moment, to compare with a later one.
 *
 * @param size the server's count of all rows
 */
public record GridRows(Node grid, int size, boolean allLoaded, List<String> headers, List<Row> rows) {
    /** A cell is its text, with the values of its fields and the names of its icons. */
    public record Row(String key, int index, List<String> cells) {}

    public static List<GridRows> allShown(Node root) {
        return root.descendants(node -> Kind.GRID.includes(node) && Visibility.isShown(node)).stream()
                .map(GridRows::of)
                .toList();
    }

    public static GridRows of(Node grid) {
        Grid drawn = new Grid(grid);
        List<Row> rows = new ArrayList<>();
        for (Node row : drawn.loadedRows()) {
            rows.add(new Row(
                    row.attribute(Grid.KEY),
                    rows.size(),
                    row.children().stream()
                            .filter(cell -> !cell.hasAttribute(Grid.DETAILS))
                            .map(GridRows::content)
                            .toList()));
        }
        int size = grid.items().size();
        return new GridRows(grid, size, grid.items().loaded().size() == size, drawn.headers(), rows);
    }

    /** Without a count query the server guesses the size, and always a whole number of pages. */
    public boolean sizeMayBeGuessed() {
        return size > 0 && size % grid.pageSize() == 0;
    }

    /** This grid at a later moment. An app may build its view anew, with a grid of the same columns and other keys. */
    public Optional<GridRows> among(List<GridRows> later) {
        return later.stream()
                .filter(other -> other.grid.equals(grid))
                .findFirst()
                .or(() -> later.stream()
                        .filter(other -> other.headers.equals(headers))
                        .findFirst()
                        .map(GridRows::withoutKeys));
    }

    private GridRows withoutKeys() {
        return new GridRows(
                grid,
                size,
                allLoaded,
                headers,
                rows.stream().map(row -> new Row("", row.index(), row.cells())).toList());
    }

    public Optional<Row> withKey(String key) {
        return rows.stream().filter(row -> row.key().equals(key)).findFirst();
    }

    /** The rows that read as this one does. */
    public List<Row> like(Row row) {
        return rows.stream().filter(other -> other.cells().equals(row.cells())).toList();
    }

    /** The rows that are new or changed. Of several that read alike, those with a new key count, and else the last. */
    public List<Row> newSince(GridRows before) {
        Map<List<String>, Integer> old = new HashMap<>();
        Set<String> oldKeys = new HashSet<>();
        for (Row row : before.rows) {
            old.merge(row.cells(), 1, Integer::sum);
            oldKeys.add(row.key());
        }
        List<Row> fresh = new ArrayList<>();
        rows.stream()
                .sorted(Comparator.comparing(row -> !oldKeys.contains(row.key())))
                .forEachOrdered(row -> {
                    if (old.merge(row.cells(), -1, Integer::sum) < 0) {
                        fresh.add(row);
                    }
                });
        return fresh;
    }

    /** What became of a row of the earlier moment. The server gives new keys whenever an app loads its data again. */
    public Optional<Row> follow(Row row, GridRows before) {
        List<Row> alike = like(row);
        return withKey(row.key())
                .or(() -> alike.size() < before.like(row).size()
                        ? Optional.empty()
                        : alike.stream().min(Comparator.comparing(other -> Math.abs(other.index() - row.index()))))
                .or(() -> changedInPlace(row, before));
    }

    /** When most rows are new, the grid shows other data, as after sorting. */
    private Optional<Row> changedInPlace(Row row, GridRows before) {
        List<Row> fresh = newSince(before);
        return size != before.size || fresh.size() > Math.max(1, rows.size() / 2)
                ? Optional.empty()
                : fresh.stream().filter(other -> other.index() == row.index()).findFirst();
    }

    private static String content(Node cell) {
        String parts = cell
                .descendants(node -> Kind.FIELD.includes(node) || node.tag().equals("vaadin-icon"))
                .stream()
                .filter(node -> !node.flag("readonly") && Visibility.isShown(node))
                .map(node -> Kind.FIELD.includes(node) ? Words.value(node) : String.join(" ", Words.icons(node)))
                .collect(Collectors.joining(" "));
        return Words.tidy(Words.text(cell) + " " + parts);
    }
}
