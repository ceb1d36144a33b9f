package dev.proofload.vaadin;

import static dev.proofload.vaadin.Action.Need.NONE;
import static dev.proofload.vaadin.Action.Need.OPTIONAL;
import static dev.proofload.vaadin.Action.Need.REQUIRED;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Everything a step can do. Plans store the ids, so those never change. */
public enum Action {
    OPEN(NONE, OPTIONAL, "Loads the route in the value as a new page; empty is the start page."),
    NAVIGATE(NONE, OPTIONAL, "Goes to the route in the value without loading the page again."),
    LOG_IN(OPTIONAL, NONE, "Logs in with the user's account. With plain fields, the target can name the button."),
    LOG_OUT(
            OPTIONAL,
            OPTIONAL,
            "Clicks the target, by default Log out or Sign out, and checks that the session ends."
                    + " With the value reload, the address from before the click is then loaded."),
    BACK(NONE, OPTIONAL, "Goes back, as the browser's button does, by one page or as many as the value says."),
    FORWARD(NONE, OPTIONAL, "Goes forward again, by one page or as many as the value says."),
    RELOAD(NONE, NONE, "Loads the current address again, as a new page."),
    CLICK(REQUIRED, NONE, "Clicks the target. Fails if a button leaves fields invalid."),
    CLICK_UNCHECKED(REQUIRED, NONE, "Clicks the target, and accepts that fields are invalid afterwards."),
    DOUBLE_CLICK(REQUIRED, NONE, "Double-clicks the target, such as a row."),
    HOVER(REQUIRED, NONE, "Moves the pointer or the focus to the target, which opens its popover."),
    DRAG(REQUIRED, NONE, "Starts to drag the target, a component or a row. A drop step ends it."),
    DROP(OPTIONAL, OPTIONAL, "Lets go on the target, or nowhere. For a row, the value may be above or below."),
    TYPE(REQUIRED, OPTIONAL, "Replaces a field's content with the value. Dates and times are in ISO form."),
    SEND_MESSAGE(OPTIONAL, REQUIRED, "Types the value into a message input, and sends it."),
    CHOOSE(REQUIRED, REQUIRED, "Chooses the option whose label is the value, in a combo box, select, list or group."),
    CHOOSE_CONTAINING(REQUIRED, REQUIRED, "Chooses the one option whose label contains the value."),
    CHOOSE_NTH(REQUIRED, REQUIRED, "Chooses an option by position: a number from 1, last or random."),
    UNCHOOSE(REQUIRED, OPTIONAL, "Takes back the option whose label is the value; an empty value takes back all."),
    CHECK(REQUIRED, NONE, "Ticks a checkbox or radio button, unless it is ticked."),
    UNCHECK(REQUIRED, NONE, "Clears a checkbox, unless it is clear."),
    SELECT_ROW(OPTIONAL, OPTIONAL, "Selects the target row, or the row of the target grid with the value in a cell."),
    DESELECT_ROW(OPTIONAL, OPTIONAL, "Deselects a row, named as for select-row."),
    SELECT_ALL(OPTIONAL, NONE, "Selects all rows of the target grid."),
    DESELECT_ALL(OPTIONAL, NONE, "Deselects all rows of the target grid."),
    EXPAND(OPTIONAL, OPTIONAL, "Expands a row of a tree grid, named as for select-row."),
    COLLAPSE(OPTIONAL, OPTIONAL, "Collapses a row of a tree grid, named as for select-row."),
    SCROLL_TO(OPTIONAL, REQUIRED, "Scrolls the target grid or list to a position: a number from 1, last or random."),
    SORT(
            OPTIONAL,
            REQUIRED,
            "Sorts the target grid by the column in the value; add ' desc' for descending. 'none' ends the sorting."),
    PRESS(OPTIONAL, REQUIRED, "Presses the key in the value, such as Enter or Control+S, in the target if given."),
    CLOSE_DIALOG(OPTIONAL, NONE, "Closes the target dialog or popover, by default the top one, as Escape does."),
    CONTEXT_MENU(
            REQUIRED, REQUIRED, "Right-clicks the target and clicks the item in the value, such as Send >> By post."),
    UPLOAD(OPTIONAL, REQUIRED, "Uploads the file in the value: a path, or a name and a size such as report.pdf 120KB."),
    DOWNLOAD(REQUIRED, OPTIONAL, "Fetches the file of a link or button, and checks that it contains the value."),
    SET_PROPERTY(REQUIRED, REQUIRED, "Sets a property of any component. The value is name=JSON or name=text."),
    FIRE_EVENT(REQUIRED, REQUIRED, "Fires an event on any component. The value is its name, then any {JSON data}."),
    CALL_METHOD(
            REQUIRED, REQUIRED, "Calls a method of any component. The value is its name, then any [JSON arguments]."),
    READ(REQUIRED, NONE, "Reads a field's value, or the text of anything else."),
    IS_SHOWN(REQUIRED, NONE, "Yields true if the target is shown, otherwise false, for an If Controller."),
    EXPECT(REQUIRED, NONE, "Checks that the target is shown."),
    EXPECT_ABSENT(REQUIRED, NONE, "Checks that the target is not shown."),
    EXPECT_TEXT(OPTIONAL, REQUIRED, "Checks that the screen, or the target, shows text containing the value."),
    EXPECT_NOTIFICATION(NONE, REQUIRED, "Checks that the last action brought a notification containing the value."),
    EXPECT_ROUTE(NONE, OPTIONAL, "Checks that the route is the value, where * stands for any one segment."),
    EXPECT_VALUE(REQUIRED, OPTIONAL, "Checks that a field's value, or the text of anything else, is the value."),
    EXPECT_EXACT_TEXT(OPTIONAL, REQUIRED, "Checks that an element's whole text is the value, where * is any one word."),
    EXPECT_EXACT_NOTIFICATION(
            NONE, REQUIRED, "Checks that a new notification's whole text is the value, where * is any one word."),
    EXPECT_COUNT(
            REQUIRED, REQUIRED, "Checks that this many components outside grids match, such as 3, >= 3, +1 or -1."),
    EXPECT_ROW(REQUIRED, NONE, "Checks that the target row is among the loaded ones."),
    EXPECT_ROW_ADDED(REQUIRED, NONE, "Checks that the step's action brought a new row like the target."),
    EXPECT_ROW_CHANGED(
            REQUIRED, OPTIONAL, "Checks that the step's action changed the target row, or that it shows the value."),
    EXPECT_ROW_GONE(
            REQUIRED,
            OPTIONAL,
            "Checks that the target row is gone. The value names a column that tells like rows apart."),
    EXPECT_ROW_COUNT(OPTIONAL, REQUIRED, "Checks that the target grid has this many rows, such as 3, >= 3, +1 or -1."),
    EXPECT_EVERY_ROW(
            REQUIRED, OPTIONAL, "Checks that every row is like the target; with the value loaded, every loaded one."),
    EXPECT_SORTED(OPTIONAL, REQUIRED, "Checks that the target grid is in the order of the value, such as Total desc."),
    WAIT_FOR(EXPECT),
    WAIT_FOR_ABSENT(EXPECT_ABSENT),
    WAIT_FOR_TEXT(EXPECT_TEXT),
    WAIT_FOR_NOTIFICATION(EXPECT_NOTIFICATION),
    WAIT_FOR_ROUTE(EXPECT_ROUTE),
    WAIT_FOR_VALUE(EXPECT_VALUE),
    WAIT_FOR_EXACT_TEXT(EXPECT_EXACT_TEXT),
    WAIT_FOR_EXACT_NOTIFICATION(EXPECT_EXACT_NOTIFICATION),
    WAIT_FOR_ROW(EXPECT_ROW),
    WAIT_FOR_ROW_GONE(EXPECT_ROW_GONE),
    WAIT_FOR_ROW_COUNT(EXPECT_ROW_COUNT);

    /** Whether an action takes a target or a value. */
    public enum Need {
        NONE,
        OPTIONAL,
        REQUIRED
    }

    private static final Map<String, Action> BY_ID =
            Arrays.stream(values()).collect(Collectors.toMap(Action::id, action -> action));

    private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');
    private final Need target;
    private final Need value;
    private final String help;

    Action(Need target, Need value, String help) {
        this.target = target;
        this.value = value;
        this.help = help;
    }

    Action(Action check) {
        this(check.target, check.value, check.help.replace("Checks that", "Waits, up to the timeout, until"));
    }

    public static Action parse(String id) {
        Action action = BY_ID.get(id.strip());
        if (action == null) {
            List<String> ids = Arrays.stream(values()).map(Action::id).toList();
            throw new BadInputException("\"" + id + "\" is not an action." + NearMiss.suggestion(id, ids)
                    + " The actions are " + String.join(", ", ids) + ".");
        }
        return action;
    }

    /** Such as {@code select-row}. */
    public String id() {
        return id;
    }

    public String help() {
        return help;
    }

    public Need target() {
        return target;
    }

    public Need value() {
        return value;
    }

    /** Whether performing it returns what was read or chosen. */
    public boolean yieldsValue() {
        return this == READ || this == IS_SHOWN || this == SELECT_ROW || name().startsWith("CHOOSE");
    }

    /** Whether it only looks at the screen. */
    public boolean isPassive() {
        return this == READ || this == IS_SHOWN || waits() || name().startsWith("EXPECT");
    }

    /** The check that waits until this one holds, if there is one. */
    public Optional<Action> waiting() {
        return Optional.ofNullable(BY_ID.get(id.replace("expect", "wait-for"))).filter(Action::waits);
    }

    boolean isOnNotification() {
        return id.endsWith("-notification");
    }

    /** Whether it is a check whose target must be a row. */
    boolean namesRow() {
        return isPassive() && target == REQUIRED && id.contains("-row");
    }

    /** Whether it is a check that needs to know the screen from before the step's action. */
    boolean comparesRows() {
        return this == EXPECT_COUNT || (isPassive() && id.contains("-row-"));
    }

    boolean waits() {
        return name().startsWith("WAIT");
    }
}
