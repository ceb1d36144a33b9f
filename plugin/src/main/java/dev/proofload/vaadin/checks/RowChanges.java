package dev.proofload.vaadin.checks;

import dev.proofload.results.Numbers;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.AddedRows;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.GridRows;
import dev.proofload.vaadin.screen.GridRows.Row;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Outline;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One check of what a step did to a grid. It is made before the action, and asked after it. It looks only at the loaded
 * rows, so it never sends a request. Each method returns why it cannot decide, or nothing when the check holds.
 */
public final class RowChanges {
    private final Locator target;
    private final boolean alone;
    private final List<GridRows> before;
    private @Nullable GridRows home;
    private @Nullable Row row;

    /** {@code alone} says that the run has no other user, who could undo a change before this one sees it. */
    public RowChanges(@Nullable Ui ui, Locator target, boolean alone) {
        this.target = target;
        this.alone = alone;
        before = ui == null ? List.of() : GridRows.allShown(ui.tree().root());
        List<Node> found = ui == null || before.isEmpty() || isAmbiguous(ui) ? List.of() : matches(ui, target);
        for (GridRows grid : before) {
            if (!found.isEmpty() && grid.grid().equals(found.get(0).parent())) {
                home = grid;
                row = grid.withKey(found.get(0).attribute(Grid.KEY)).orElse(null);
            }
        }
    }

    public Optional<Doubt> shown(Ui ui) {
        if (!matches(ui, target).isEmpty()) {
            return Optional.empty();
        }
        if (requireGrids(ui).stream().allMatch(GridRows::allLoaded)) {
            throw failure("no row matches " + target.last());
        }
        return Optional.of(Doubt.NOT_LOADED);
    }

    /** The row is followed from here on, as {@code row added=N}. */
    public Optional<Doubt> added(Ui ui) {
        List<Node> matches = matches(ui, target.withoutPosition());
        Optional<Doubt> doubt = Optional.empty();
        for (GridRows now : requireGrids(ui)) {
            Optional<GridRows> earlier = earlier(now);
            Set<String> keys = matches.stream()
                    .filter(match -> now.grid().equals(match.parent()))
                    .map(match -> match.attribute(Grid.KEY))
                    .collect(Collectors.toSet());
            List<Row> fresh = earlier.map(now::newSince).orElse(now.rows()).stream()
                    .filter(each -> keys.contains(each.key()))
                    .toList();
            boolean grew = earlier.isPresent() && now.size() > earlier.get().size();
            if (!fresh.isEmpty() || (grew && !now.allLoaded())) {
                AddedRows.add(now, fresh.size() == 1 ? Optional.of(fresh.get(0)) : Optional.empty());
                return Optional.empty();
            }
            if (!now.allLoaded() && (earlier.isEmpty() || now.sizeMayBeGuessed())) {
                doubt = Optional.of(Doubt.NOT_LOADED);
            } else if (!alone && (!keys.isEmpty() || !now.allLoaded())) {
                doubt = Optional.of(Doubt.OTHER_USERS);
            }
        }
        if (doubt.isEmpty()) {
            throw failure("no new row matches " + target.last());
        }
        return doubt;
    }

    /** The column, if one is named, tells like rows apart. */
    public Optional<Doubt> gone(Ui ui, String column) {
        List<GridRows> grids = requireGrids(ui);
        Optional<GridRows> now = sameGrid(grids);
        boolean byWords = target.last().position() == null && !target.last().isAdded();
        if (byWords || row == null || home == null || now.isEmpty()) {
            List<Node> left = matches(ui, target.withoutPosition());
            return left.isEmpty() ? Optional.empty() : unless(!byWords && !alone, "still shown: " + Outline.list(left));
        }
        int cell = column.isBlank() ? -1 : WholeGrid.columnOf(column, home.headers());
        Function<Row, Object> identity =
                each -> cell < 0 ? each.cells() : each.cells().get(cell);
        Object own = identity.apply(row);
        Function<GridRows, Long> alike =
                grid -> grid.rows().stream().map(identity).filter(own::equals).count();
        boolean stays = now.get().withKey(row.key()).map(identity).equals(Optional.of(own));
        // Rows may be numbered anew, so that the next one takes the place and the text of the one that went.
        if (alike.apply(now.get()) < alike.apply(home) || (!stays && now.get().size() < home.size())) {
            return Optional.empty();
        }
        return unless(!alone && !stays && cell < 0, "still shown: " + describe(row));
    }

    /** A result, if one is given, is a cell's text that will do even if the row had it before. */
    public Optional<Doubt> changed(Ui ui, String result) {
        Optional<GridRows> now = sameGrid(requireGrids(ui));
        if (row == null && !before.stream().allMatch(GridRows::allLoaded)) {
            return Optional.of(Doubt.NOT_LOADED);
        }
        if (row == null || home == null || now.isEmpty()) {
            throw failure("no loaded row matched " + target.last() + " in this grid before the action");
        }
        Row was = row;
        Optional<Row> same = now.get().follow(was, home).filter(is -> is.cells().equals(was.cells()));
        if (same.isEmpty() || (!result.isBlank() && was.cells().stream().anyMatch(Filter.name(result)::accepts))) {
            return Optional.empty();
        }
        return unless(!alone, "unchanged: " + describe(was));
    }

    /** The target is the grid's rows. */
    public Optional<Doubt> countChanged(Ui ui, RowCount change) {
        Optional<GridRows> now = requireGrids(ui).stream()
                .filter(grid -> earlier(grid).isPresent())
                .findFirst();
        if (now.isEmpty()) {
            throw failure("the grid was not on screen before the action, so no change can be counted");
        }
        int was = earlier(now.get()).orElseThrow().size();
        if (change.accepts(now.get().size() - was)) {
            return Optional.empty();
        }
        return now.get().sizeMayBeGuessed() && !now.get().allLoaded()
                ? Optional.of(Doubt.NOT_LOADED)
                : unless(
                        !alone,
                        "the grid went from " + was + " to "
                                + Numbers.counted(now.get().size(), "row") + ", not by " + change.sign()
                                + change.number());
    }

    private boolean isAmbiguous(Ui ui) {
        return target.last().position() != null
                && Finder.amongLoaded(ui).gridsOf(target).size() > 1;
    }

    private List<GridRows> grids(Ui ui) {
        return Finder.amongLoaded(ui).gridsOf(target).stream().map(GridRows::of).toList();
    }

    /** A row that is missing along with its whole grid proves nothing. */
    private List<GridRows> requireGrids(Ui ui) {
        List<GridRows> grids = grids(ui);
        if (grids.isEmpty()) {
            throw failure("no grid is shown");
        }
        return grids;
    }

    private Optional<GridRows> earlier(GridRows now) {
        return before.stream().filter(grid -> grid.grid().equals(now.grid())).findFirst();
    }

    private Optional<GridRows> sameGrid(List<GridRows> grids) {
        return home == null ? Optional.empty() : home.among(grids);
    }

    private static List<Node> matches(Ui ui, Locator locator) {
        return Finder.amongLoaded(ui).all(locator);
    }

    private static Optional<Doubt> unless(boolean othersMayExplain, String problem) {
        if (!othersMayExplain) {
            throw failure(problem);
        }
        return Optional.of(Doubt.OTHER_USERS);
    }

    private static String describe(Row row) {
        return "row " + row.cells().stream().map(Outline::quote).collect(Collectors.joining(" "));
    }

    static VaadinFailure failure(String problem) {
        return new VaadinFailure(FailureKind.EXPECTATION, problem);
    }
}
