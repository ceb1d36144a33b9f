package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.ContextMenus;
import dev.proofload.vaadin.Keys;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Redaction;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.ClientReports;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one page's messages from the browser, and drafts a step for each thing that a person did. */
public final class Gestures {
    private static final Pattern OWN_EVENTS = Pattern.compile(
            ".*-changed|change|input|focus(in|out)?|blur|validated|unparsable-change|closed|ui-.*|resize|load|scroll|animationend"
                    + "|transitionend|upload-.*|file-.*|.*-finished|(grid-)?cell-focus|jmix-timer-.*|vaadin-page-visibility-change|vaadin-overlay-.*|vaadin-combo-box-.*");
    private static final Pattern OWN_METHODS = Pattern.compile(
            "confirm(Parent)?Update|set(Viewport|Requested|ParentRequested)Ranges?(ByIndexPath)?|resetDataCommunicator|setDetailsVisible"
                    + "|updateSelectedTab|updateContextMenuTargetItem|setShiftKeyDown|leaveNavigation");
    /** Vaadin's components that have actions of their own, or that report nothing but their layout. */
    private static final Pattern STOCK_TAGS = Pattern.compile(
            "vaadin-(app-layout|side-nav.*|tab.*|accordion.*|context-menu.*|menu-bar.*|grid.*|upload.*|popover|tooltip|master-detail-layout)|");

    private final RecordedPage page;
    private final Drafts drafts;
    private final Wording wording;
    private final Locators locators;
    private final FieldEdits fields;
    private final RowGestures rows;
    private final Navigations moves;
    private final DragGestures drags;
    private final PopupGestures popups;
    private int newestSeen;

    public Gestures(RecordedPage page, Drafts drafts, Wording wording) {
        this.page = page;
        this.drafts = drafts;
        this.wording = wording;
        this.locators = new Locators(page.ui(), wording.stable());
        this.fields = new FieldEdits(drafts, wording, locators);
        this.rows = new RowGestures(page, drafts, locators);
        this.drags = new DragGestures(drafts, locators, rows);
        this.popups = new PopupGestures(page.ui(), drafts, locators, rows);
        this.moves = new Navigations(page.ui(), drafts, wording);
    }

    public Navigations moves() {
        return moves;
    }

    static boolean isStock(Node node) {
        return (Kind.of(node) != null && node.tag().matches("(vaadin|jmix)-.*"))
                || STOCK_TAGS.matcher(node.tag()).matches();
    }

    public void read(JsonNode message) {
        JsonNode calls = ClientReports.inReplayOrder(message);
        Optional<Draft> before = drafts.last(last -> true);
        rows.startMessage(calls);
        int oldest = newestSeen;
        newestSeen = page.ui().tree().root().descendants(node -> true).stream()
                .mapToInt(Node::id)
                .max()
                .orElse(0);
        for (int i = 0; i < calls.size(); i++) {
            JsonNode call = calls.get(i);
            Node node = page.ui().tree().node(call.path("node").asInt());
            String type = call.path("type").asText();
            if (node == null) {
                noteUnknown(call);
            } else if (type.equals("mSync")) {
                fields.sync(
                        node,
                        call.path("property").asText(),
                        call.path("value"),
                        node.id() > oldest && drafts.isFollowUp() && !isEdit(calls, node));
            } else if (type.equals("event") && !isBubbling(node, call, calls.path(i - 1))) {
                event(node, call.path("event").asText(), call.path("data"), calls);
            } else if (type.equals("publishedEventHandler")) {
                method(node, call.path("templateEventMethodName").asText(), call.path("templateEventMethodArgs"));
            } else if (type.equals("channel")) {
                rows.channel(call);
            }
        }
        finishMessage(calls, !before.equals(drafts.last(last -> true)));
    }

    private void finishMessage(JsonNode calls, boolean acted) {
        // Last, since a dialog's own button has to be found while the dialog is still open.
        for (JsonNode call : calls) {
            Node node = page.ui().tree().node(call.path("node").asInt());
            if (node != null && call.path("type").asText().equals("mSync")) {
                String property = call.path("property").asText();
                boolean opened = call.path("value").asBoolean();
                if (Visibility.isPopover(node) && property.equals("opened") && opened != node.flag("opened")) {
                    popups.togglePopover(node, opened, acted);
                }
                node.assume(property, call.path("value"));
            }
        }
    }

    private static boolean isClick(JsonNode call) {
        return call.path("event").asText().equals("click") || call.path("args").size() == 3;
    }

    /** A browser goes on reporting about components that the server has just removed. */
    private void noteUnknown(JsonNode call) {
        String name =
                call.path("event").asText(call.path("templateEventMethodName").asText(""));
        if (!name.isEmpty()
                && !OWN_EVENTS.matcher(name).matches()
                && !OWN_METHODS.matcher(name).matches()
                && !name.equals("handleClientClose")) {
            drafts.note("Left out: " + name + " on a component that the recorded screen does not hold.");
        }
    }

    private boolean isBubbling(Node node, JsonNode call, JsonNode previous) {
        Node inner = page.ui().tree().node(previous.path("node").asInt());
        return inner != null
                && !inner.equals(node)
                && inner.isWithin(node)
                && previous.path("event").equals(call.path("event"));
    }

    private void event(Node node, String event, JsonNode data, JsonNode calls) {
        switch (event) {
            case "click" -> {
                if (!joinsDoubleClick(node, data)) {
                    click(node);
                }
            }
            case "change", "input" -> {
                // Without a property, the event itself is all that the app hears of the edit.
                if (!isStock(node) && !Kind.FIELD.includes(node) && !syncs(calls, node)) {
                    generic(Action.FIRE_EVENT, node, event, data);
                }
            }
            case "dblclick" -> {
                Predicate<Draft> firstClicks =
                        last -> last.is(Action.CLICK, Action.CLICK_UNCHECKED) && node.equals(last.node);
                boolean joined = node.listensTo("click")
                        && drafts.withdraw(last -> last.is(Action.DOUBLE_CLICK) && node.equals(last.node));
                if (!joined && drafts.withdraw(firstClicks)) {
                    drafts.withdraw(firstClicks);
                }
                drafts.add(Action.DOUBLE_CLICK, node, locators, "");
            }
            case "item-click" -> rows.click(node, data, has(calls, node, "select|deselect") || isAside(calls, node));
            case "item-double-click" -> rows.doubleClick(node, data);
            case "keydown", "keypress", "keyup" -> press(node, event, data);
            case "ui-navigate" ->
                moves.navigate(
                        data.path("route").asText(),
                        data.path("query").asText(),
                        data.path("trigger").asText());
            case "login" ->
                moves.logIn(
                        data.path("event.detail.username").asText(),
                        data.path("event.detail.password").asText());
            case "custom-value-set" ->
                fields.type(node, data.path("event.detail").asText());
            case ContextMenus.OPENING ->
                popups.openMenu(
                        node,
                        data.path("event.detail"),
                        events(calls, ContextMenus.RIGHT_CLICK),
                        (listener, recorded) ->
                                generic(Action.FIRE_EVENT, listener, ContextMenus.RIGHT_CLICK, recorded));
            case ContextMenus.RIGHT_CLICK -> {
                if (events(calls, ContextMenus.OPENING).isEmpty()) {
                    generic(Action.FIRE_EVENT, node, event, data);
                }
            }
            default -> otherEvent(node, event, data);
        }
    }

    /** An app may tell the second click of a double click from the first by its count. */
    private boolean joinsDoubleClick(Node node, JsonNode data) {
        boolean joins = data.path("event.detail").asInt() == 2
                && new Visibility(page.ui().tree().root()).isReachable(node)
                && drafts.withdraw(last -> last.is(Action.CLICK) && node.equals(last.node));
        if (joins) {
            drafts.add(Action.DOUBLE_CLICK, node, locators, "");
        }
        return joins;
    }

    /** A component reports on itself with an event of its own; these two come only of a person's edit. */
    private boolean isEdit(JsonNode calls, Node node) {
        return events(calls, "change").containsKey(node)
                || events(calls, "input").containsKey(node);
    }

    private static boolean syncs(JsonNode calls, Node node) {
        return calls.findParents("property").stream()
                .anyMatch(call -> call.path("node").asInt() == node.id());
    }

    /** The data of the message's events of one name, by their listener. */
    private Map<Node, JsonNode> events(JsonNode calls, String name) {
        Map<Node, JsonNode> events = new LinkedHashMap<>();
        for (JsonNode call : calls) {
            Node node = page.ui().tree().node(call.path("node").asInt());
            if (node != null && call.path("event").asText().equals(name)) {
                events.put(node, call.path("data"));
            }
        }
        return events;
    }

    private void otherEvent(Node node, String event, JsonNode data) {
        if (Overlays.isConfirmDialog(node) && event.matches("confirm|cancel|reject")) {
            answer(node, event);
        } else if (event.equals("submit") && node.tag().equals("vaadin-message-input")) {
            drafts.add(
                            Action.SEND_MESSAGE,
                            node,
                            locators,
                            wording.typed(data.path("event.detail.value").asText()))
                    .ifPresent(draft -> draft.subject = "");
        } else if (!OWN_EVENTS.matcher(event).matches() && !drags.read(node, event, data)) {
            generic(Action.FIRE_EVENT, node, event, data);
        }
    }

    private void method(Node node, String method, JsonNode arguments) {
        Node grid = node.closest(Kind.GRID::includes);
        if (node.equals(grid) && rows.call(node, method, arguments)) {
            return;
        }
        if (grid != null && method.matches("(de)?selectAll")) {
            drafts.add(method.equals("selectAll") ? Action.SELECT_ALL : Action.DESELECT_ALL, grid, locators, "");
        } else if (method.equals("connectClient") && arguments.size() == 6) {
            // Vaadin 24.0 names the container first, and does not say what caused the move.
            boolean hasView = !node.children().isEmpty();
            moves.navigate(arguments.path(2).asText(), arguments.path(3).asText(), hasView ? "client" : "");
        } else if (method.equals("connectClient")) {
            moves.navigate(
                    arguments.path(0).asText(),
                    arguments.path(1).asText(),
                    arguments.path(4).asText());
        } else if (method.equals("handleClientClose")) {
            drafts.add(new Draft(Action.CLOSE_DIALOG, "", "", wording.stable().part(Words.name(node))));
        } else if (!OWN_METHODS.matcher(method).matches()) {
            generic(Action.CALL_METHOD, node, method, arguments);
        }
    }

    private void generic(Action action, Node node, String name, JsonNode details) {
        String value =
                name + (details.isEmpty() ? "" : " " + new Redaction(wording, Set.of()).json(details.toString()));
        drafts.add(action, node, locators, value)
                .ifPresent(draft -> drafts.note(action.id() + " " + name + " on " + draft.target
                        + " repeats the recorded data, which may hold keys of that session."));
    }

    private void click(Node node) {
        if (ContextMenus.opensSubmenu(node) || Kind.FIELD.includes(node) || Kind.RADIO.includes(node)) {
            return; // The item in the submenu, or the field's new value, is the step.
        }
        if (popups.choose(node) || moves.clickFileLink(node)) {
            return;
        }
        if (!Kind.TAB.includes(node)
                || drafts.last(last -> node.equals(last.node)).isEmpty()) {
            drafts.add(Action.CLICK, node, locators, "");
        }
    }

    /** A button of the app's own in the dialog has been clicked already; the default ones are not on the server. */
    private void answer(Node dialog, String answer) {
        if (drafts.last(last -> last.is(Action.CLICK)
                        && last.node != null
                        && last.node.id() >= 0
                        && dialog.equals(last.node.parent()))
                .isPresent()) {
            return;
        }
        dialog.assume("opened", BooleanNode.TRUE);
        Optional<Node> button = Overlays.answerButton(dialog, answer);
        if (button.isPresent()) {
            drafts.add(Action.CLICK, button.get(), locators, "");
        } else {
            drafts.add(new Draft(Action.CLOSE_DIALOG, "", "", wording.stable().part(Words.name(dialog))));
        }
    }

    private void press(Node node, String event, JsonNode data) {
        String keys = KeyPress.of(data);
        if (keys.isEmpty()) {
            drafts.note("Left out: " + event + " on " + node.tag() + ", which does not say what key it was.");
        } else if (KeyPress.isPartOfTyping(keys, Kind.FIELD.includes(node))
                || (!event.equals("keydown") && node.listensTo("keydown"))) {
            return; // The step that types, or the one for keydown, stands for it.
        } else {
            (Kind.FIELD.includes(node) ? Optional.of(node) : focusFor(node, new Keys(keys)))
                    .ifPresentOrElse(
                            focus -> drafts.add(Action.PRESS, focus, locators, keys)
                                    .ifPresent(draft -> draft.subject = keys),
                            () -> drafts.add(new Draft(Action.PRESS, "", keys, keys)));
        }
    }

    /** Where the key must be pressed for this listener to hear it first; nothing if it does so anyway. */
    private Optional<Node> focusFor(Node listener, Keys keys) {
        Predicate<@Nullable Node> reaches =
                focus -> keys.listeners(page.ui(), focus).indexOf(listener) == 0;
        if (reaches.test(null)) {
            return Optional.empty();
        }
        Visibility visibility = new Visibility(page.ui().tree().root());
        List<Node> candidates = new ArrayList<>();
        drafts.last(last -> last.node != null && Kind.FIELD.includes(last.node))
                .ifPresent(last -> candidates.add(last.node));
        candidates.add(listener);
        candidates.addAll(listener.descendants(part -> !part.tag().isEmpty()));
        List<Node> possible = candidates.stream()
                .filter(visibility::isReachable)
                .filter(reaches)
                .limit(20)
                .toList();
        return possible.stream()
                .filter(focus -> locators.of(focus)
                        .filter(found -> !Locators.countsPlaces(found))
                        .isPresent())
                .findFirst()
                .or(() -> possible.stream()
                        .filter(focus -> focus.parent() != null)
                        .findFirst());
    }

    /** Whether a click was on a component or a template's element in a row, and the row only got it by bubbling. */
    private boolean isAside(JsonNode calls, Node grid) {
        for (JsonNode call : calls) {
            Node node = page.ui().tree().node(call.path("node").asInt());
            if (isClick(call) && node != null && !node.equals(grid) && node.isWithin(grid)) {
                return true;
            }
        }
        return false;
    }

    private static boolean has(JsonNode calls, Node node, String methods) {
        for (JsonNode call : calls) {
            if (call.path("node").asInt() == node.id()
                    && call.path("templateEventMethodName").asText().matches(methods)) {
                return true;
            }
        }
        return false;
    }
}
