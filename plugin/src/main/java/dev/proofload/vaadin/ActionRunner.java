package dev.proofload.vaadin;

import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Pager;
import dev.proofload.vaadin.screen.Position;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Carries out each action of the table once; waiting and reporting belong to {@link VaadinUser}. */
final class ActionRunner {
    private static final Locator MESSAGE_INPUT = Locator.parse("tag=vaadin-message-input", variable -> null);

    private final Dragging dragging = new Dragging();
    private final Tab tab;
    private final PageTasks pageTasks;
    private final RandomGenerator random;
    private final Path folder;
    private final Finder finder;
    private final Checks checks;
    private final GridChecks gridChecks;
    private final Login login;
    private String username = "";
    private String password = "";

    ActionRunner(Tab tab, PageTasks pageTasks, RandomGenerator random, Path folder) {
        this.folder = folder;
        this.tab = tab;
        this.pageTasks = pageTasks;
        this.random = random;
        this.finder = new Finder(tab, random);
        this.checks = new Checks(tab, finder);
        this.gridChecks = new GridChecks(tab, finder);
        this.login = new Login(tab, finder);
    }

    Finder finder() {
        return finder;
    }

    GridChecks gridChecks() {
        return gridChecks;
    }

    void useAccount(String username, String password) {
        this.username = username;
        this.password = password;
    }

    String perform(Action action, @Nullable Locator target, String value) {
        String result = "";
        boolean wentBack = !action.isPassive() && tab.takeScriptedBack();
        switch (action) {
            case OPEN -> tab.open(value.strip());
            case NAVIGATE ->
                tab.ui().navigate(tab.ui().location().resolve(value.strip().replaceFirst("^/+", "")), "client");
            case BACK -> back(value, wentBack);
            case FORWARD -> tab.go(Step.pages(value));
            case RELOAD -> tab.load(tab.ui().location().url());
            case LOG_IN -> logIn(target);
            case LOG_OUT -> login.logOut(target, Step.reloadsOldAddress(value));
            case CLICK -> click(pointedAt(target, Clicks::receiver));
            case CLICK_UNCHECKED -> Clicks.click(tab, pointedAt(target, Clicks::receiver));
            case DOUBLE_CLICK -> Clicks.doubleClick(tab.ui(), pointedAt(target, Clicks::doubleClickReceiver));
            case HOVER -> Popovers.hover(tab.ui(), pageTasks.popovers(), usable(target, node -> true));
            case DRAG -> dragging.start(tab.ui(), pointedAt(target, Dragging::source));
            case DROP -> dragging.drop(tab.ui(), target == null ? null : pointedAt(target, Dragging::receiver), value);
            case SEND_MESSAGE ->
                Fields.sendMessage(
                        tab.ui(),
                        usable(target == null ? MESSAGE_INPUT : target, node -> node.listensTo("submit")),
                        value);
            case TYPE -> Fields.type(tab.ui(), usable(target, Kind.FIELD::includes), value);
            case CHOOSE -> result = choice(target).byLabel(Filter.name(value));
            case CHOOSE_CONTAINING -> result = choice(target).byLabel(Filter.containing(value));
            case CHOOSE_NTH -> result = choice(target).at(Position.parse(value), random);
            case UNCHOOSE -> choice(target).takeBack(value);
            case CHECK, UNCHECK ->
                Fields.setChecked(tab.ui(), usable(target, Clicks::isToggle), action == Action.CHECK);
            case SELECT_ROW -> result = selectRow(target, value);
            case DESELECT_ROW -> Rows.setSelected(tab.ui(), inRow(target, value), false);
            case SELECT_ALL, DESELECT_ALL -> Rows.selectAll(tab.ui(), grid(target), action == Action.SELECT_ALL);
            case EXPAND, COLLAPSE ->
                Rows.setExpanded(tab.ui(), Rows.rowOf(inRow(target, value)), action == Action.EXPAND);
            case SCROLL_TO -> scroll(grid(target), Position.parse(value));
            case SORT -> Rows.sort(tab.ui(), grid(target), value);
            case PRESS -> press(target == null ? null : usable(target, Kind.FIELD::includes), value);
            case CLOSE_DIALOG -> closeDialog(usable(or(target, Kind.DIALOG), Kind.DIALOG::includes));
            case CONTEXT_MENU -> ContextMenus.choose(tab, pointedAt(target, ContextMenus::owner), value);
            case UPLOAD -> Uploads.upload(tab, usable(or(target, Kind.UPLOAD), Kind.UPLOAD::includes), value, folder);
            case DOWNLOAD -> Downloads.download(tab, usable(target, Clicks::isClickable), value);
            case SET_PROPERTY ->
                RawCalls.setProperty(tab.ui(), usable(target, ActionRunner::isOnServer), RawCalls.parse(action, value));
            case FIRE_EVENT ->
                RawCalls.fireEvent(tab.ui(), usable(target, ActionRunner::isOnServer), RawCalls.parse(action, value));
            case CALL_METHOD ->
                RawCalls.callMethod(tab.ui(), usable(target, ActionRunner::isOnServer), RawCalls.parse(action, value));
            case IS_SHOWN ->
                result = Boolean.toString(!finder.all(given(target)).isEmpty());
            case READ -> result = Words.value(finder.one(given(target), Kind.FIELD::includes));
            default -> check(action, target, value);
        }
        tab.settle();
        pageTasks.catchUp();
        return result;
    }

    private void check(Action check, @Nullable Locator target, String value) {
        switch (check) {
            case EXPECT, WAIT_FOR -> checks.shown(given(target));
            case EXPECT_ABSENT, WAIT_FOR_ABSENT -> checks.absent(given(target));
            case EXPECT_TEXT, WAIT_FOR_TEXT -> checks.text(target, value, false);
            case EXPECT_EXACT_TEXT, WAIT_FOR_EXACT_TEXT -> checks.text(target, value, true);
            case EXPECT_NOTIFICATION, WAIT_FOR_NOTIFICATION ->
                checks.notification(value, false, pageTasks.recentNotifications());
            case EXPECT_EXACT_NOTIFICATION, WAIT_FOR_EXACT_NOTIFICATION ->
                checks.notification(value, true, pageTasks.recentNotifications());
            case EXPECT_ROUTE, WAIT_FOR_ROUTE -> checks.route(value);
            case EXPECT_VALUE, WAIT_FOR_VALUE -> checks.value(given(target), value);
            case EXPECT_COUNT,
                    EXPECT_ROW,
                    EXPECT_ROW_ADDED,
                    EXPECT_ROW_CHANGED,
                    EXPECT_ROW_GONE,
                    EXPECT_ROW_COUNT,
                    EXPECT_EVERY_ROW,
                    EXPECT_SORTED,
                    WAIT_FOR_ROW,
                    WAIT_FOR_ROW_GONE,
                    WAIT_FOR_ROW_COUNT -> gridChecks.check(check, target, value);
            default -> throw new IllegalArgumentException(check.id() + " is not carried out");
        }
    }

    /** A plan may follow the app's own way back with a plain {@code back} step, which then has nothing left to do. */
    private void back(String pages, boolean appWentBack) {
        if (!appWentBack || !pages.isBlank()) {
            tab.go(-Step.pages(pages));
        }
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
        Node clicked = inRow(target, cell);
        Rows.setSelected(tab.ui(), clicked, true);
        return Words.text(Rows.rowOf(clicked));
    }

    private void scroll(Node grid, Position position) {
        if (new Pager(tab, grid, null).at(position, random) == null) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH,
                    Outline.describe(grid) + " has "
                            + Numbers.counted(grid.items().size(), "row") + ", so none at position " + position);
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

    /** The row, or the part of it that the target names. */
    private Node inRow(@Nullable Locator target, String cell) {
        Locator rows = or(target, Kind.GRID);
        if (!cell.isBlank()) {
            rows = rows.then(new Part(Kind.ROW, List.of(Filter.name(cell)), null));
        }
        Node found = inItsCell(usable(rows, Kind.ROW::includes), null);
        if (found.closest(Kind.ROW::includes) == null) {
            throw Clicks.wrongTarget(
                    found, "is not a row; name one, as in row nth=1, or give a cell's text as the value");
        }
        return found;
    }

    private void closeDialog(Node dialog) {
        if (Visibility.isPopover(dialog)) {
            Popovers.setOpened(tab.ui(), dialog, false);
        } else if (dialog.flag("noCloseOnEsc")) {
            throw Clicks.wrongTarget(dialog, "ignores Escape; click one of its buttons");
        } else if (Overlays.isConfirmDialog(dialog)) {
            Overlays.answer(tab.ui(), dialog, "cancel");
        } else if (!tab.ui().callIfOffered(dialog, "handleClientClose")) {
            throw Clicks.wrongTarget(dialog, "is not a dialog that can be closed");
        }
    }

    private Choice choice(@Nullable Locator target) {
        return new Choice(tab, usable(target, Choice::isOffered));
    }

    /** {@code receiver} finds what reacts to the gesture at a node. */
    private Node pointedAt(@Nullable Locator target, Function<Node, @Nullable Node> receiver) {
        Node node = usable(target, each -> receiver.apply(each) != null);
        return inItsCell(node, receiver.apply(node));
    }

    /** A component that leaves a gesture to its grid stands for its cell. */
    private static Node inItsCell(Node node, @Nullable Node receiver) {
        Node cell = receiver == null || Kind.GRID.includes(receiver) ? Grid.cellAround(node) : null;
        return cell == null ? node : cell;
    }

    private Node usable(@Nullable Locator target, Predicate<Node> suits) {
        Locator locator = given(target);
        List<Node> popovers = pageTasks.popovers();
        if (!popovers.isEmpty()
                && locator.parts().stream().noneMatch(part -> part.kind() == Kind.ROW)
                && finder.all(locator).isEmpty()
                && Popovers.reachInto(tab.ui(), popovers, () -> finder.all(locator))) {
            tab.settle();
        }
        Node node = finder.usable(locator, suits);
        Popovers.closeOthers(tab.ui(), popovers, node);
        return node;
    }

    private static Locator or(@Nullable Locator target, Kind usual) {
        return target == null ? Locator.of(usual) : target;
    }

    /** For actions whose target {@link Step} has already required. */
    private static Locator given(@Nullable Locator target) {
        return Objects.requireNonNull(target);
    }
}
