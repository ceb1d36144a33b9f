package dev.proofload.vaadin.checks;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Nearest;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Pager;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Checks on all rows of one grid. They fetch what is not loaded, and then scroll back to where the user was. */
public final class WholeGrid {
    /** The word that holds a check to the loaded rows. */
    public static final String LOADED = "loaded";

    private final Node grid;
    private final Pager pager;

    public WholeGrid(Tab tab, Node grid) {
        this.grid = grid;
        this.pager = new Pager(tab, grid, null);
    }

    public void count(RowCount expected) {
        int count = pager.count();
        if (!expected.accepts(count)) {
            throw RowChanges.failure("expected " + (expected.sign() + " " + expected.number()).strip()
                    + (expected.number() == 1 ? " row" : " rows") + ", but " + Outline.describe(grid) + " has "
                    + count);
        }
    }

    /** An empty grid fails, unless only the loaded rows were asked about. */
    public Optional<Doubt> every(Locator.Part wanted, boolean loadedOnly) {
        if (grid.items().size() == 0 && !loadedOnly) {
            throw RowChanges.failure(Outline.describe(grid) + " has no rows to check");
        }
        visit(loadedOnly, row -> {
            if (!Finder.matches(wanted, row)) {
                throw RowChanges.failure(Outline.describe(row) + " does not match " + wanted);
            }
        });
        return grid.items().loaded().isEmpty() ? Optional.of(Doubt.NOT_LOADED) : Optional.empty();
    }

    /** The order is a header, then {@code desc} for descending, then {@link #LOADED}. */
    public void sorted(String order) {
        String direction = StringUtils.removeEnd(order.strip(), " " + LOADED);
        String header = StringUtils.removeEnd(direction, " desc");
        int column = columnOf(header, new Grid(grid).headers());
        List<String> cells = new ArrayList<>();
        visit(
                !direction.equals(order.strip()),
                row -> cells.add(Words.text(row.children().get(column))));
        SortOrder.firstBreak(cells, !header.equals(direction)).ifPresent(pair -> {
            throw RowChanges.failure("not sorted by " + direction + ": " + Outline.quote(pair.get(0)) + " comes before "
                    + Outline.quote(pair.get(1)));
        });
    }

    static int columnOf(String header, List<String> headers) {
        for (int i = 0; i < headers.size(); i++) {
            if (Locator.Filter.name(header).accepts(headers.get(i))) {
                return i;
            }
        }
        throw new VaadinFailure(
                FailureKind.NO_MATCH, "there is no column " + Locator.quote(header) + Nearest.among(header, headers));
    }

    private void visit(boolean loadedOnly, Consumer<Node> visitor) {
        if (loadedOnly) {
            new Grid(grid).loadedRows().forEach(visitor);
        } else {
            pager.forEachRow(visitor);
        }
    }
}
