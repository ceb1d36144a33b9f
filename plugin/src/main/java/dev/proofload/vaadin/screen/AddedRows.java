package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.node.POJONode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.GridRows.Row;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the rows that a user added to one grid, for {@code row added=1}. It lives as long as the grid. */
public final class AddedRows {
    private static final String PROPERTY = "#added";
    private static final int MOST_FOLLOWED = 100;

    private final NavigableMap<Integer, Row> byNumber = new TreeMap<>();
    private int count;
    private GridRows seen;

    private AddedRows(GridRows seen) {
        this.seen = seen;
    }

    /** A row that could not be told from others' still takes its number. */
    public static void add(GridRows now, Optional<Row> row) {
        AddedRows added = of(now.grid());
        if (added == null) {
            added = new AddedRows(now);
            now.grid().assume(PROPERTY, new POJONode(added));
        }
        added.follow(now);
        added.count++;
        if (row.isPresent()) {
            added.byNumber.put(added.count, row.get());
        }
        added.byNumber.headMap(added.count - MOST_FOLLOWED).clear();
    }

    /** Call after each action, since a row can be followed through one change at a time. */
    public static void update(Node grid) {
        AddedRows added = of(grid);
        if (added != null && !added.byNumber.isEmpty()) {
            added.follow(GridRows.of(grid));
        }
    }

    static Optional<Integer> numberOf(Node grid, String key) {
        update(grid);
        return Optional.ofNullable(of(grid))
                .flatMap(added -> added.byNumber.entrySet().stream()
                        .filter(entry -> entry.getValue().key().equals(key))
                        .map(entry -> entry.getKey())
                        .findFirst());
    }

    static Optional<String> keyOf(Node grid, Position position) {
        return Optional.ofNullable(of(grid))
                .map(added -> added.byNumber.get(position.equals(Position.LAST) ? added.count : position.number()))
                .map(Row::key);
    }

    static VaadinFailure notFound(Locator.Part part) {
        return new VaadinFailure(
                FailureKind.NO_MATCH,
                "nothing matches " + part
                        + ". No expect-row-added saw that row come alone, or it is gone or not loaded."
                        + " Where users share a grid, type a unique text into the row and find it by that");
    }

    private static @Nullable AddedRows of(Node grid) {
        return grid.property(PROPERTY) instanceof POJONode held ? (AddedRows) held.getPojo() : null;
    }

    private void follow(GridRows now) {
        for (int number : byNumber.keySet().toArray(Integer[]::new)) {
            byNumber.compute(number, (same, row) -> now.follow(row, seen).orElse(null));
        }
        seen = now;
    }
}
