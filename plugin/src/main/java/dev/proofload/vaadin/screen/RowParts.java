package dev.proofload.vaadin.screen;

import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.screen.Locator.Criterion;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The ways to name a grid row by its cells, best first. Numbers, dates and codes are not among them. */
final class RowParts {
    private static final int LONGEST_CELL = 80;

    private RowParts() {}

    static List<Part> of(Node row, StableText stable) {
        List<Node> cells = row.children().stream()
                .filter(cell -> Words.text(cell).length() <= LONGEST_CELL && !isOnlyButtons(cell))
                .toList();
        Comparator<Node> ownFirst = Comparator.<Node, Boolean>comparing(cell -> !stable.isUnique(Words.text(cell)))
                .thenComparing(cell -> !stable.wasTyped(Words.text(cell)));
        List<Node> named = cells.stream()
                .filter(cell -> stable.is(Words.text(cell)) || stable.isNumberedName(Words.text(cell)))
                .sorted(ownFirst)
                .toList();
        List<Part> parts = new ArrayList<>();
        named.forEach(cell -> parts.add(row(Filter.name(Words.text(cell)))));
        named.stream().filter(cell -> !Words.name(cell).isEmpty()).forEach(cell -> parts.add(row(inColumn(cell))));
        for (int first = 0; first < named.size(); first++) {
            for (Node second : named.subList(first + 1, named.size())) {
                parts.add(row(Filter.name(Words.text(named.get(first))), Filter.name(Words.text(second))));
            }
        }
        for (Node cell : cells) {
            stable.typedIn(Words.text(cell)).ifPresent(typed -> parts.add(row(Filter.containing(typed))));
        }
        // What the user typed comes first. Any other text of a row that the user added may be a default that others
        // have too.
        AddedRows.numberOf(Objects.requireNonNull(row.parent()), row.attribute(Grid.KEY))
                .ifPresent(number -> {
                    parts.removeIf(
                            part -> !stable.wasTyped(part.filters().get(0).value()));
                    parts.add(row(new Filter(Criterion.ADDED, "", false, number.toString())));
                });
        if (row.hasAttribute(Grid.EDITING)) {
            parts.add(row(new Filter(Criterion.EDITING, "", false, "true")));
        }
        return parts;
    }

    private static boolean isOnlyButtons(Node cell) {
        return Words.text(cell)
                .equals(cell.descendants(Kind.BUTTON::includes).stream()
                        .map(Words::text)
                        .collect(Collectors.joining(" "))
                        .strip());
    }

    private static Filter inColumn(Node cell) {
        return new Filter(Criterion.COLUMN, Words.name(cell), false, Words.text(cell));
    }

    private static Part row(Filter... filters) {
        return new Part(Kind.ROW, List.of(filters), null);
    }
}
