package dev.proofload.vaadin.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.ContextMenus;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.recording.gestures.KeyPress;
import dev.proofload.vaadin.screen.ClientReports;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import java.util.regex.Pattern;

/** All that a comparison leaves out. docs/reference/recording.md has the same list. */
final class Ignored {
    /** How often these come depends on the window's size and on time. */
    private static final Pattern LOADING = Pattern.compile(
            "confirm(Parent)?Update|set(Viewport|Requested|ParentRequested)Ranges?(ByIndexPath)?|resetDataCommunicator"
                    + "|updateSelectedTab|ui-poll|jmix-timer-.*");

    private static final Pattern FOCUS =
            Pattern.compile("focus(in|out)?|blur|validated|(grid-)?cell-focus|vaadin-page-visibility-change");

    /** The first three bring a property, which is compared by itself. */
    private static final Pattern STATE = Pattern.compile(".*-changed|change|input|closed");

    private static final Pattern VALUES = Pattern.compile("value|checked|selected(Values|Items)?");
    private static final Pattern OPENED_BY_HAND = Pattern.compile("vaadin-(details|accordion|popover)");

    /** Places on screen, a grid's count of clicks, a debounce's phase, and a listener's filters and side effects. */
    private static final Pattern EXPRESSIONS = Pattern.compile(
            "(?s)event(\\.detail)?\\.((screen|client|offset|page)[XY].*)|event\\.detail\\.detail|1|for|].*"
                    + "|.*(indexOf\\(event\\.|preventDefault\\(|stopPropagation\\(|event\\.key ==).*|element\\.files");

    private Ignored() {}

    static boolean event(Node node, String event, JsonNode data) {
        return LOADING.matcher(event).matches()
                || FOCUS.matcher(event).matches()
                || event.equals("login")
                || (event.startsWith("key") && KeyPress.isPartOfTyping(KeyPress.of(data), Kind.FIELD.includes(node)))
                || (event.equals("click") && ContextMenus.opensSubmenu(node))
                || (STATE.matcher(event).matches() && (data.isEmpty() || isVaadins(node)));
    }

    /** Of a click's count it matters only whether it is a double click's second. */
    static boolean expression(String event, String expression, JsonNode value) {
        return EXPRESSIONS.matcher(expression).matches()
                || (event.equals("click") && expression.equals("event.detail") && value.asInt() != 2);
    }

    /** A script that returns nothing, or with which the server only waits for the page. */
    static boolean result(Node node, JsonNode value) {
        return value.isNull() || value.isMissingNode() || (node.parent() == null && value.booleanValue());
    }

    /** The tree toggle of a row with nothing under it. */
    static boolean function(Node row, String name) {
        return name.equals("onClick")
                && !row.hasAttribute(Grid.HAS_CHILDREN)
                && Grid.toggleOf(row).isPresent();
    }

    /** A grid speaks of details even when it has none, and of the Shift key when it is not held. */
    static boolean method(Node node, String method, JsonNode arguments) {
        return LOADING.matcher(method).matches()
                || (method.equals("setShiftKeyDown") && !arguments.path(0).asBoolean())
                || (method.equals("setDetailsVisible")
                        && Kind.GRID.includes(node)
                        && node.column().renderer() == null);
    }

    static boolean property(Node node, String property, JsonNode value) {
        boolean isValue = VALUES.matcher(property).matches()
                || (property.equals("opened")
                        && OPENED_BY_HAND.matcher(node.tag()).matches());
        return (isVaadins(node) && !isValue) || ClientReports.saysNothingNew(node, property, value);
    }

    private static boolean isVaadins(Node node) {
        return node.tag().startsWith("vaadin-") || node.tag().startsWith("jmix-");
    }
}
