package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.checks.SortOrder;
import dev.proofload.vaadin.checks.WholeGrid;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.AddedRows;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.GridRows;
import dev.proofload.vaadin.screen.GridRows.Row;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Criterion;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What one step brought into one grid: a new row, what was entered, an order or a filter. No check of these sends a request. */
final class GridEffects {
    private static final int MOST_FILTERS = 3;
    private static final int SHORTEST_PART = 3;

    private final Wording wording;
    private final Locator scope;
    private final Optional<GridRows> before;
    private final GridRows now;
    private final List<Node> drawn;

    /** The scope finds the grid, and is empty when there is no other. */
    GridEffects(Wording wording, Locators locators, Locator scope, Optional<GridRows> before, GridRows now) {
        this.wording = wording;
        this.scope = scope;
        this.before = before;
        this.now = now;
        this.drawn = locators.rows(now.grid());
    }

    /** A row that comes later, by push or poll, may be anybody's unless it shows what the user entered. */
    Optional<Step> find(Draft cause, boolean late) {
        if (cause.is(Action.SORT)) {
            return now.grid().equals(cause.node) ? sorted(cause.value) : Optional.empty();
        }
        if (cause.is(Action.SCROLL_TO, Action.EXPAND, Action.COLLAPSE)) {
            return Optional.empty();
        }
        List<Row> fresh = before.map(now::newSince).orElse(now.rows());
        boolean added = !late && !cause.mayOnlyFilter() && fresh.size() == 1 && growth() == 1;
        Optional<List<Filter>> named = fresh.stream()
                .map(row -> filters(row, fresh.size() == 1 && before.isPresent(), added))
                .filter(filters -> !filters.isEmpty())
                .max(Comparator.<List<Filter>, Boolean>comparing(filters ->
                                wording.stable().isUnique(filters.get(0).value()))
                        .thenComparing(List::size));
        if (added) {
            AddedRows.add(now, Optional.of(fresh.get(0)));
            return Optional.of(new Step(Action.EXPECT_ROW_ADDED, rows(named.orElse(List.of())), ""));
        }
        return filtered(cause).or(() -> named.map(filters -> new Step(Action.EXPECT_ROW, rows(filters), "")));
    }

    /** For a row that went, and that the user had not picked. */
    Optional<Step> oneFewer(Draft cause) {
        return growth() == -1
                        && cause.is(Action.CLICK, Action.PRESS, Action.CONTEXT_MENU)
                        && now.newSince(before.orElseThrow()).isEmpty()
                ? Optional.of(new Step(Action.EXPECT_ROW_COUNT, wording.locator(scope), "-1"))
                : Optional.empty();
    }

    private int growth() {
        return before.map(earlier -> now.size() - earlier.size()).orElse(0);
    }

    /** The entered texts that a row shows. What was only chosen says nothing about one of many rows. */
    private List<Filter> filters(Row row, boolean only, boolean added) {
        // Open details follow the columns as a further cell.
        List<Node> cells =
                drawn.get(row.index()).children().subList(0, row.cells().size());
        List<String> texts = cells.stream().map(Words::text).toList();
        List<String> entered = wording.entered().stream()
                .filter(text -> only || wording.stable().wasTyped(text))
                .toList();
        List<Filter> filters = new ArrayList<>();
        entered.stream()
                .filter(texts::contains)
                .findFirst()
                .map(Filter::name)
                .or(() -> entered.stream()
                        .filter(text -> only
                                && text.length() >= SHORTEST_PART
                                && wording.stable().wasTyped(text))
                        .filter(text -> texts.stream().anyMatch(cell -> cell.contains(text)))
                        .findFirst()
                        .map(Filter::containing))
                .ifPresent(filters::add);
        List<String> old = before.filter(
                        earlier -> !added && row.index() < earlier.rows().size())
                .map(earlier -> earlier.rows().get(row.index()).cells())
                .orElse(List.of());
        for (int i = 0; !filters.isEmpty() && filters.size() < MOST_FILTERS && i < cells.size(); i++) {
            String text = texts.get(i);
            // A typed number may equal a new row's own number by chance.
            boolean own = entered.contains(text)
                    || wording.wasTypedInto(now.headers().get(i), text)
                    || (only && !added && !old.contains(text) && wording.wasEntered(text));
            if (own
                    && !text.isEmpty()
                    && !filters.get(0).accepts(text)
                    && !now.headers().get(i).isEmpty()) {
                filters.add(new Filter(Criterion.COLUMN, now.headers().get(i), false, text));
            }
        }
        return filters;
    }

    private Optional<Step> filtered(Draft cause) {
        String typed =
                cause.is(Action.TYPE, Action.PRESS) && cause.node != null ? Words.tidy(Words.value(cause.node)) : "";
        Filter filter = Filter.containing(typed);
        return typed.length() >= SHORTEST_PART
                        && wording.stable().wasTyped(typed)
                        && growth() < 0
                        && !drawn.isEmpty()
                        && drawn.stream()
                                .allMatch(row ->
                                        row.children().stream().map(Words::text).anyMatch(filter::accepts))
                ? Optional.of(new Step(Action.EXPECT_EVERY_ROW, rows(List.of(filter)), WholeGrid.LOADED))
                : Optional.empty();
    }

    /** Fewer than three different cells may be in order by chance, under an order that is the app's own. */
    private Optional<Step> sorted(String order) {
        String header = StringUtils.removeEnd(order, " desc");
        int column = now.headers().indexOf(header);
        if (column < 0 || drawn.stream().anyMatch(row -> row.hasAttribute(Grid.HAS_CHILDREN))) {
            return Optional.empty();
        }
        List<String> cells = drawn.stream()
                .map(row -> Words.text(row.children().get(column)))
                .toList();
        return cells.stream().distinct().count() > 2
                        && SortOrder.firstBreak(cells, !header.equals(order)).isEmpty()
                ? Optional.of(new Step(Action.EXPECT_SORTED, wording.locator(scope), order + " " + WholeGrid.LOADED))
                : Optional.empty();
    }

    private String rows(List<Filter> filters) {
        return wording.anyRow(scope.then(new Part(Kind.ROW, filters, null)));
    }
}
