package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.GridRows;
import dev.proofload.vaadin.screen.GridRows.Row;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locators;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Follows the rows that the user acted on or typed, from step to step, and checks those that go or change. */
final class RowEffects {
    private static final int MOST_WATCHED = 5;
    private static final Pattern CODE = Pattern.compile("[\\p{L}#-]{0,6}0*[1-9]\\d*");
    private static final Pattern TIME = Pattern.compile("\\d:\\d\\d");

    private final Wording wording;
    private final Drafts drafts;
    private List<Watched> watched = new ArrayList<>();

    /** A row as it was last seen, with what found it then. */
    private record Watched(GridRows grid, Row row, Locator locator, boolean actedOn) {
        boolean isByWords() {
            return locator.last().position() == null && !locator.last().isAdded();
        }

        boolean isByPosition() {
            return locator.last().filters().isEmpty();
        }
    }

    RowEffects(Wording wording, Drafts drafts) {
        this.wording = wording;
        this.drafts = drafts;
    }

    void start(Draft draft, Ui ui, Snapshot screen) {
        Locators locators = new Locators(ui, wording.stable());
        List<Watched> earlier = watched;
        watched = new ArrayList<>();
        Node target = draft.node == null ? null : locators.rowAround(draft.node);
        for (GridRows grid : screen.grids()) {
            if (target != null && grid.grid().equals(target.parent())) {
                grid.withKey(target.attribute(Grid.KEY)).ifPresent(row -> watch(grid, row, locators, true));
            }
        }
        for (Watched old : earlier) {
            Optional<GridRows> now = old.grid().among(screen.grids());
            if (now.isEmpty()) {
                watched.add(old); // The user may delete it on a page of its own, and come back.
            } else {
                GridRows withKeys = now.get().among(screen.grids()).orElseThrow();
                now.get()
                        .follow(old.row(), old.grid())
                        .ifPresent(row -> watch(withKeys, withKeys.rows().get(row.index()), locators, old.actedOn()));
            }
        }
        for (GridRows grid : screen.grids()) {
            grid.rows().stream()
                    .filter(row -> row.cells().stream().anyMatch(wording.stable()::isUnique))
                    .forEach(row -> watch(grid, row, locators, false));
        }
        watched = new ArrayList<>(watched.subList(0, Math.min(watched.size(), MOST_WATCHED)));
    }

    List<Step> end(Draft cause, Ui ui, Snapshot before, Snapshot after) {
        List<Step> checks = new ArrayList<>();
        List<Watched> gone = new ArrayList<>();
        for (Watched each : watched) {
            Optional<GridRows> now = each.grid().among(after.grids());
            if (now.isEmpty()
                    || !Finder.amongLoaded(ui)
                            .gridsOf(each.locator())
                            .contains(now.get().grid())) {
                continue;
            }
            Optional<Row> row = now.get().follow(each.row(), each.grid());
            boolean seenBefore = before.grids().contains(each.grid());
            if (row.isEmpty() && now.get().size() < each.grid().size() && (seenBefore || isProvedGone(each, ui))) {
                gone.add(each);
            } else if (row.isPresent() && seenBefore && each.actedOn()) {
                changed(each, row.get()).ifPresent(checks::add);
            }
        }
        boolean inRow = cause.target.matches("(?s)(.* >> )?row .*");
        for (Watched each : cause.mayOnlyFilter() && !inRow ? List.<Watched>of() : gone) {
            int fewer = each.grid().size()
                    - each.grid().among(after.grids()).orElseThrow().size();
            if (each.isByWords() ? isProvedGone(each, ui) : fewer <= gone.size()) {
                checks.add(gone(each, cause));
            }
        }
        watched.removeAll(gone);
        return checks;
    }

    private void watch(GridRows grid, Row row, Locators locators, boolean actedOn) {
        if (watched.size() >= MOST_WATCHED
                || watched.stream()
                        .anyMatch(other ->
                                other.grid().equals(grid) && other.row().equals(row))) {
            return;
        }
        locators.row(grid.grid(), row.key()).flatMap(locators::of).ifPresent(locator -> {
            watched.add(new Watched(grid, row, locator, actedOn));
            row.cells().stream()
                    .filter(cell ->
                            !wording.wasEntered(cell) && !locator.toString().contains(cell))
                    .forEach(wording.stable()::followsData);
        });
    }

    private boolean isProvedGone(Watched row, Ui ui) {
        return !row.isByPosition()
                && !row.locator().last().isAdded()
                && new Locators(ui, wording.stable())
                        .find(row.locator().withoutPosition())
                        .isEmpty();
    }

    private Step gone(Watched row, Draft cause) {
        String locator = wording.locator(row.locator());
        if (row.isByPosition()) {
            drafts.note(
                    "Removes by position: " + new Step(cause.action, cause.target, "") + " removes " + locator
                            + ", whosever that is when the plan runs. Name the row by a cell's text, or record adding it first.");
        }
        return new Step(Action.EXPECT_ROW_GONE, locator, locator.contains("nth=") ? identifyingColumn(row) : "");
    }

    /** The header over a number that the app gave the row, and that no other row has. */
    private String identifyingColumn(Watched watched) {
        GridRows grid = watched.grid();
        return IntStream.range(0, grid.headers().size())
                .filter(column -> {
                    String cell = watched.row().cells().get(column);
                    long distinct = grid.rows().stream()
                            .map(row -> row.cells().get(column))
                            .distinct()
                            .count();
                    return CODE.matcher(cell).matches()
                            && !wording.wasEntered(cell)
                            && distinct == grid.rows().size()
                            && (distinct > 2 || wording.stable().wasAnnounced(cell));
                })
                .mapToObj(grid.headers()::get)
                .findFirst()
                .orElse("");
    }

    /** A later loop may find the row changed already, so the check also takes the recorded result. A time never recurs. */
    private Optional<Step> changed(Watched was, Row is) {
        return is.cells().stream()
                .filter(cell -> !was.row().cells().contains(cell) && !cell.isEmpty())
                .filter(cell ->
                        !wording.mentionsToday(cell) && !TIME.matcher(cell).find())
                .flatMap(cell -> wording
                        .personal(cell)
                        .or(() -> Optional.of(wording.shown(cell))
                                .filter(text -> wording.stable().isImpersonal(cell)))
                        .stream())
                .findFirst()
                .map(result -> new Step(Action.EXPECT_ROW_CHANGED, wording.locator(was.locator()), result));
    }
}
