package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What to make of a browser's message: which properties a person changed, and in what order its calls count. */
public final class ClientReports {
    private ClientReports() {}

    /** True for what the server has already, for a default that it has not set, and for a part of a larger field. */
    public static boolean saysNothingNew(Node node, String property, JsonNode value) {
        JsonNode old = node.property(property);
        Node parent = node.parent();
        boolean isPart = parent != null && parent.closest(ClientReports::speaksForItsParts) != null;
        boolean firstPanel = node.tag().matches("vaadin-(tabs|accordion)") && value.isNumber() && value.asInt() == 0;
        return isPart || (old.isMissingNode() && firstPanel) || isSame(old, value);
    }

    /**
     * The server applies properties before anything else. And where a click on something in a row selects the row too, a
     * replay has to select first, before the click opens a dialog.
     */
    public static JsonNode inReplayOrder(JsonNode calls) {
        List<JsonNode> ordered = new ArrayList<>();
        calls.forEach(ordered::add);
        ordered.sort(Comparator.<JsonNode, Boolean>comparing(
                        call -> !call.path("type").asText().equals("mSync"))
                .thenComparing(
                        call -> !call.path("templateEventMethodName").asText().matches("select|deselect")));
        return Replies.array().addAll(ordered);
    }

    private static boolean isSame(JsonNode old, JsonNode value) {
        if (isBlank(old) || isBlank(value)) {
            return isBlank(old) && isBlank(value);
        }
        if (old.isNumber() && value.isNumber()) {
            return old.asDouble() == value.asDouble();
        }
        return value.isValueNode() ? old.asText().equals(value.asText()) : old.equals(value);
    }

    public static boolean isBlank(JsonNode value) {
        return value.isContainerNode()
                ? value.isEmpty()
                : value.asText("").isEmpty() || (value.isBoolean() && !value.asBoolean());
    }

    private static boolean speaksForItsParts(Node node) {
        return Options.areChildren(node) || node.tag().equals("vaadin-date-time-picker");
    }
}
