package dev.proofload.vaadin;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Pager;
import dev.proofload.vaadin.screen.Position;
import dev.proofload.vaadin.screen.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Carries out each action of the table once; waiting and reporting belong to {@link VaadinUser}. */
final class Actor {
    private final Tab tab;
    private final Upkeep upkeep;
    private final RandomGenerator random;
    private final Path folder;
    private final Finder finder;
    private final Checks checks;
    private final Login login;
    private String username = "";
    private String password = "";

    Actor(Tab tab, Upkeep upkeep, RandomGenerator random, Path folder) {
        this.folder = folder;
        this.tab = tab;
        this.upkeep = upkeep;
        this.random = random;
        this.finder = new Finder(tab, random);
        this.checks = new Checks(tab, finder);
        this.login = new Login(tab, finder);
    }

    Finder finder() {
        return finder;
    }

    void useAccount(String username, String password) {
        this.username = username;
        this.password = password;
    }

    String perform(Action action, @Nullable Locator target, String value) {
        String result = "";
        switch (action) {
            case OPEN -> tab.open(value.strip());
            case NAVIGATE ->
                tab.ui().navigate(tab.ui().location().resolve(value.strip().replaceFirst("^/+", "")), "client");
            case BACK -> tab.back();
            case RELOAD -> tab.load(tab.ui().location().url());
            case LOG_IN -> logIn(target);
            case LOG_OUT -> login.logOut(target);
            case CLICK -> click(usable(target, Clicks::isClickable));
            case CLICK_UNCHECKED -> Clicks.click(tab, usable(target, Clicks::isClickable));
            case DOUBLE_CLICK -> Clicks.doubleClick(tab.ui(), usable(target, Clicks::isClickable));
            case TYPE -> Fields.type(tab.ui(), usable(target, Kind.FIELD::includes), value);
            case CHOOSE -> result = choice(target).byLabel(Filter.name(value));
            case CHOOSE_CONTAINING -> result = choice(target).byLabel(Filter.containing(value));
            case CHOOSE_NTH -> result = choice(target).at(Position.parse(value), random);
            case UNCHOOSE -> choice(target).takeBack(value);
            case CHECK, UNCHECK ->
                Fields.setChecked(tab.ui(), usable(target, Clicks::isToggle), action == Action.CHECK);
            case SELECT_ROW -> result = selectRow(target, value);
            case DESELECT_ROW -> Rows.setSelected(tab.ui(), row(target, value), false);
            case SELECT_ALL, DESELECT_ALL -> Rows.selectAll(tab.ui(), grid(target), action == Action.SELECT_ALL);
            case EXPAND, COLLAPSE -> Rows.setExpanded(tab.ui(), row(target, value), action == Action.EXPAND);
            case SCROLL_TO -> scroll(grid(target), Position.parse(value));
            case SORT -> Rows.sort(tab.ui(), grid(target), value);
            case PRESS -> press(target == null ? null : usable(target, Kind.FIELD::includes), value);
            case CLOSE_DIALOG -> closeDialog(usable(or(target, Kind.DIALOG), Kind.DIALOG::includes));
            case CONTEXT_MENU -> ContextMenus.choose(tab, usable(target, ContextMenus::isOffered), value);
            case UPLOAD -> Uploads.upload(tab, usable(or(target, Kind.UPLOAD), Kind.UPLOAD::includes), value, folder);
            case DOWNLOAD -> Downloads.download(tab, usable(target, Clicks::isClickable), value);
            case SET_PROPERTY ->
                RawCalls.setProperty(tab.ui(), usable(target, Actor::isOnServer), RawCalls.parse(action, value));
            case FIRE_EVENT ->
                RawCalls.fireEvent(tab.ui(), usable(target, Actor::isOnServer), RawCalls.parse(action, value));
            case CALL_METHOD ->
                RawCalls.callMethod(tab.ui(), usable(target, Actor::isOnServer), RawCalls.parse(action, value));
            case IS_SHOWN ->
                result = Boolean.toString(!finder.all(given(target)).isEmpty());
            case READ -> result = Words.value(finder.one(given(target), Kind.FIELD::includes));
            case EXPECT, WAIT_FOR -> checks.shown(given(target));
            case EXPECT_ABSENT, WAIT_FOR_ABSENT -> checks.absent(given(target));
            case EXPECT_TEXT, WAIT_FOR_TEXT -> checks.text(target, value);
            case EXPECT_NOTIFICATION, WAIT_FOR_NOTIFICATION -> checks.notification(value, upkeep.recentNotifications());
            case EXPECT_ROUTE, WAIT_FOR_ROUTE -> checks.route(value);
            case EXPECT_VALUE, WAIT_FOR_VALUE -> checks.value(given(target), value);
        }
        tab.settle();
        upkeep.catchUp();
        return result;
    }

    private void logIn(@Nullable Locator button) {
        if (username.isEmpty()) {
            throw new BadInputException(
                    "The action log-in needs an account: give usersFile, or username and password.");
        }
        login.logIn(username, password, button);
    }

    private void click(Node node) {
        Node receiver = Clicks.receiver(node);
        if (receiver != null && Kind.BUTTON.includes(receiver)) {
            checks.submit(receiver, () -> Clicks.click(tab, node));
        } else {
            Clicks.click(tab, node);
        }
    }

    private void press(@Nullable Node focus, String keys) {
        checks.submit(focus, () -> {
            if (!new Keys(keys).press(tab.ui(), focus)) {
                throw new VaadinFailure(FailureKind.NO_MATCH, "nothing on screen listens to the key " + keys);
            }
        });
    }

    private String selectRow(@Nullable Locator target, String cell) {
        Node row = row(target, cell);
        Rows.setSelected(tab.ui(), row, true);
        return Words.text(row);
    }

    private void scroll(Node grid, Position position) {
        if (new Pager(tab, grid, null).at(position, random) == null) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH,
                    Outline.describe(grid) + " has " + grid.items().size() + " rows, so none at position " + position);
        }
    }

    private Node grid(@Nullable Locator target) {
        Node grid = usable(or(target, Kind.GRID), Kind.GRID::includes);
        if (!Kind.GRID.includes(grid)) {
            throw Clicks.wrongTarget(grid, "is not a grid");
        }
        return grid;
    }

    private static boolean isOnServer(Node node) {
        return node.id() > 0;
    }

    private Node row(@Nullable Locator target, String cell) {
        Locator rows = or(target, Kind.GRID);
        if (!cell.isBlank()) {
            rows = rows.then(new Part(Kind.ROW, List.of(Filter.name(cell)), null));
        }
        Node found = finder.usable(rows, Kind.ROW::includes);
        Node row = found.closest(Kind.ROW::includes);
        if (row == null) {
            throw Clicks.wrongTarget(
                    found, "is not a row; name one, as in row nth=1, or give a cell's text as the value");
        }
        return row;
    }

    private void closeDialog(Node dialog) {
        if (dialog.flag("noCloseOnEsc")) {
            throw Clicks.wrongTarget(dialog, "ignores Escape; click one of its buttons");
        }
        if (Overlays.isConfirmDialog(dialog)) {
            Overlays.answer(tab.ui(), dialog, "cancel");
        } else if (!tab.ui().callIfOffered(dialog, "handleClientClose")) {
            throw Clicks.wrongTarget(dialog, "is not a dialog that can be closed");
        }
    }

    private Choice choice(@Nullable Locator target) {
        return new Choice(tab, usable(target, Choice::isOffered));
    }

    private Node usable(@Nullable Locator target, Predicate<Node> suits) {
        return finder.usable(given(target), suits);
    }

    private static Locator or(@Nullable Locator target, Kind usual) {
        return target == null ? Locator.of(usual) : target;
    }

    /** For actions whose target {@link Step} has already required. */
    private static Locator given(@Nullable Locator target) {
        return Objects.requireNonNull(target);
    }
}
