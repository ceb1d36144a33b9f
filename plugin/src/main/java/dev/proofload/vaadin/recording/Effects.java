package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Finds the most telling change between two screens that will also come for another user on another day. */
final class Effects {
    private final Ui ui;
    private final Wording wording;
    private final Locators locators;
    private final Snapshot before;
    private final Snapshot after;

    Effects(Snapshot before, Ui ui, Wording wording) {
        this.ui = ui;
        this.wording = wording;
        this.locators = new Locators(ui, wording.steady());
        this.before = before;
        this.after = Snapshot.of(ui, wording);
    }

    /** @param cause the step, whose own field proves nothing */
    Optional<Step> best(Draft cause, List<String> notifications) {
        // What follows from a row taken by position is that row's data, which may be another's next time.
        boolean followsData =
                cause.target.contains("nth=") || cause.is(Action.CHOOSE_NTH, Action.SCROLL_TO, Action.SORT);
        return notification(notifications)
                .or(() -> shown(Action.EXPECT, after, before, true))
                .or(this::ownRowGone)
                .or(this::route)
                .or(this::newRow)
                .or(() -> newValue(cause))
                .or(() -> followsData ? Optional.empty() : newText())
                .or(() -> shown(Action.EXPECT_ABSENT, before, after, true))
                .or(() -> shown(Action.EXPECT, after, before, false))
                .or(() -> shown(Action.EXPECT_ABSENT, before, after, false));
    }

    private Optional<Step> notification(List<String> notifications) {
        return notifications.stream()
                .map(wording.steady()::part)
                .filter(part -> !part.isEmpty())
                .findFirst()
                .map(part -> new Step(Action.EXPECT_NOTIFICATION, "", wording.shown(part)));
    }

    private Optional<Step> route() {
        return after.route()
                .filter(route -> !after.route().equals(before.route()))
                .map(route -> new Step(Action.EXPECT_ROUTE, "", wording.routePattern(route)));
    }

    private static Optional<Step> shown(Action check, Snapshot with, Snapshot without, boolean dialogs) {
        return with.landmarks().stream()
                .filter(landmark -> landmark.startsWith(Kind.DIALOG.word()) == dialogs
                        && !without.landmarks().contains(landmark))
                .filter(landmark -> check == Action.EXPECT || isAbsent(landmark, without))
                .findFirst()
                .map(landmark -> new Step(check, landmark, ""));
    }

    /** A locator with a part of a name, or with none, also finds others of its kind. */
    private static boolean isAbsent(String landmark, Snapshot from) {
        String kind = StringUtils.substringBefore(landmark, " ");
        return landmark.startsWith(kind + " \"")
                || from.landmarks().stream().noneMatch(other -> other.startsWith(kind));
    }

    private Optional<Step> newRow() {
        return wording.entered().stream()
                .filter(text -> after.cells().contains(text) && !before.cells().contains(text))
                .findFirst()
                .map(text -> new Step(Action.EXPECT, rowWith(text), ""));
    }

    /** A filter hides rows too, but then it hides them at every run. Proving absence reads all pages, so few may be left. */
    private Optional<Step> ownRowGone() {
        List<Node> grids = locators.find(Locator.of(Kind.GRID));
        boolean allLoaded = !grids.isEmpty()
                && before.view().equals(after.view())
                && grids.stream()
                        .allMatch(grid ->
                                grid.items().loaded().size() == grid.items().size());
        return wording.entered().stream()
                .filter(text -> allLoaded && wording.steady().isUnique(text))
                .filter(text -> before.cells().contains(text) && !after.cells().contains(text))
                .findFirst()
                .map(text -> new Step(Action.EXPECT_ABSENT, rowWith(text), ""));
    }

    private String rowWith(String text) {
        return Kind.ROW.word() + " " + Locator.quote(wording.shown(text));
    }

    private Optional<Step> newValue(Draft cause) {
        for (String text : wording.entered()) {
            for (Map.Entry<Node, String> field : after.values().entrySet()) {
                Node node = field.getKey();
                if (field.getValue().equals(text)
                        && !node.equals(cause.node)
                        && !text.equals(before.values().get(node))) {
                    Optional<Locator> locator = locators.of(node).filter(found -> !Locators.countsPlaces(found));
                    if (locator.isPresent()) {
                        return Optional.of(
                                new Step(Action.EXPECT_VALUE, wording.locator(locator.get()), wording.shown(text)));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** A text that repeats what the user entered is the best; otherwise the first. */
    private Optional<Step> newText() {
        List<String> entered = wording.entered();
        return ui
                .tree()
                .root()
                .descendants(node -> !node.tag().isEmpty() && Snapshot.isLasting(node) && Visibility.isShown(node))
                .stream()
                .filter(node ->
                        node.closest(above -> Kind.FIELD.includes(above) || Kind.BUTTON.includes(above)) == null)
                .map(node -> wording.steady().part(Words.ownText(node)))
                .filter(part -> part.length() > 1 && !Filter.containing(part).accepts(before.text()))
                .filter(part -> Filter.containing(part).accepts(after.text()))
                .min(Comparator.comparing(part -> entered.stream().noneMatch(part::contains)))
                .map(part -> new Step(Action.EXPECT_TEXT, "", wording.shown(part)));
    }
}
