package dev.proofload.vaadin;

import dev.proofload.vaadin.checks.Doubt;
import dev.proofload.vaadin.checks.RowChanges;
import dev.proofload.vaadin.checks.RowCount;
import dev.proofload.vaadin.checks.WholeGrid;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.AddedRows;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out one user's checks on grids and lists, and remembers what they need from before a step's action. */
final class GridChecks {
    private final Tab tab;
    private final Finder finder;
    private final Map<Locator, RowChanges> prepared = new HashMap<>();
    private final Map<Locator, Integer> counts = new HashMap<>();
    private final List<Node> withAddedRows = new ArrayList<>();
    private final Set<Doubt> doubts = EnumSet.noneOf(Doubt.class);
    private boolean alone = true;
    private boolean acted;

    GridChecks(Tab tab, Finder finder) {
        this.tab = tab;
        this.finder = finder;
        // The row that an action is about may come only with the search for it.
        finder.afterScrolling(() -> {
            if (!acted) {
                prepared.replaceAll((rows, outdated) -> new RowChanges(tab.ui(), rows, alone));
            }
        });
    }

    void setAlone(boolean alone) {
        this.alone = alone;
    }

    void startStep() {
        prepared.clear();
        counts.clear();
        acted = false;
    }

    /** Call before the action, for each check of the step that {@link Action#comparesRows}. */
    void prepare(Action check, @Nullable Locator target) {
        if (check == Action.EXPECT_COUNT && target != null) {
            counts.put(target, tab.isOpen() ? count(target) : 0);
            return;
        }
        prepared.computeIfAbsent(
                rowsOf(check, target), rows -> new RowChanges(tab.isOpen() ? tab.ui() : null, rows, alone));
    }

    void check(Action check, @Nullable Locator target, String value) {
        if (check == Action.EXPECT_COUNT && target != null) {
            RowCount.parse(value)
                    .check(counts.getOrDefault(target, 0), count(target), alone)
                    .ifPresent(doubts::add);
            return;
        }
        Ui ui = tab.ui();
        Locator rows = rowsOf(check, target);
        RowChanges changes = prepared.getOrDefault(rows, new RowChanges(null, rows, alone));
        Optional<Doubt> doubt = Optional.empty();
        switch (check) {
            case EXPECT_ROW, WAIT_FOR_ROW -> doubt = changes.shown(ui);
            case EXPECT_ROW_GONE, WAIT_FOR_ROW_GONE -> doubt = changes.gone(ui, value);
            case EXPECT_ROW_CHANGED -> doubt = changes.changed(ui, value);
            case EXPECT_ROW_ADDED -> {
                doubt = changes.added(ui);
                finder.gridsOf(rows).stream()
                        .filter(grid -> !withAddedRows.contains(grid))
                        .forEach(withAddedRows::add);
            }
            case EXPECT_EVERY_ROW -> doubt = whole(rows).every(rows.last(), !value.isBlank());
            case EXPECT_SORTED -> whole(rows).sorted(value);
            default -> {
                RowCount count = RowCount.parse(value);
                if (count.isChange()) {
                    doubt = changes.countChanged(ui, count);
                } else {
                    whole(rows).count(count);
                }
            }
        }
        doubt.ifPresent(doubts::add);
    }

    void afterAction() {
        acted = true;
        withAddedRows.removeIf(grid -> !grid.isWithin(tab.ui().tree().root()));
        withAddedRows.forEach(AddedRows::update);
    }

    Set<Doubt> takeDoubts() {
        Set<Doubt> taken = Set.copyOf(doubts);
        doubts.clear();
        return taken;
    }

    private int count(Locator target) {
        return Finder.amongLoaded(tab.ui()).counted(target).size();
    }

    private WholeGrid whole(Locator rows) {
        List<Node> grids = finder.gridsOf(rows);
        if (grids.size() != 1) {
            throw grids.isEmpty()
                    ? new VaadinFailure(FailureKind.NO_MATCH, "no such grid is shown")
                    : new VaadinFailure(
                            FailureKind.AMBIGUOUS, grids.size() + " grids are shown. Name one, as in grid nth=1");
        }
        return new WholeGrid(tab, grids.get(0));
    }

    private static Locator rowsOf(Action check, @Nullable Locator target) {
        if (target == null) {
            return Locator.of(Kind.ROW);
        }
        return check.namesRow() ? target : target.then(Locator.of(Kind.ROW).last());
    }
}
