package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.Parsers;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Queues what a browser sends while a component or a grid's rows are dragged and dropped. One user has one. */
public final class Dragging {
    private static final String ON_TOP = "on-top";
    private static final String BETWEEN = "between";

    private @Nullable Node source;
    private ArrayNode data = Replies.array();

    /** As Vaadin's grid names it. */
    static String dropLocation(String value) {
        return value.isBlank()
                ? ON_TOP
                : Parsers.oneOf(List.of("above", "below")).apply(value);
    }

    static @Nullable Node source(Node node) {
        return node.closest(Dragging::isSource);
    }

    /** What takes a drop on this node: a row, a grid or a drop target. */
    public static @Nullable Node receiver(Node node) {
        return node.closest(Dragging::takesDrops);
    }

    private static boolean isSource(Node node) {
        return Kind.ROW.includes(node) || node.setting("draggable").equals("true");
    }

    private static boolean takesDrops(Node node) {
        Node grid = Kind.ROW.includes(node) ? Rows.gridOf(node) : node;
        return !grid.setting("dropMode").isEmpty()
                || (node.listensTo("drop") && node.property("__active").asBoolean(true));
    }

    void start(Ui ui, Node target) {
        Node node = source(target);
        if (node == null || (Kind.ROW.includes(node) && !isDraggable(Rows.gridOf(node), Grid.dataOf(node)))) {
            throw Clicks.wrongTarget(target, "cannot be dragged");
        }
        data = Replies.array();
        if (Kind.ROW.includes(node)) {
            startRows(ui, node);
        } else {
            source = node;
            data.addObject().put("type", "text/plain").put("data", "");
            ui.fire(node, "dragstart");
        }
    }

    private static boolean isDraggable(Node grid, JsonNode row) {
        return grid.flag("rowsDraggable") && !row.path("dragDisabled").asBoolean();
    }

    /** A selected row takes the other selected ones along. */
    private void startRows(Ui ui, Node row) {
        Node grid = Rows.gridOf(row);
        List<JsonNode> rows = grid.items().isSelected(row.attribute(Grid.KEY))
                ? grid.items().shown().stream()
                        .filter(each -> grid.items().isSelected(each.path("key").asText()) && isDraggable(grid, each))
                        .toList()
                : List.of(Grid.dataOf(row));
        Map<String, String> byType = new LinkedHashMap<>();
        byType.put("text/plain", row.children().stream().map(Words::text).collect(Collectors.joining("\t")));
        for (JsonNode type : grid.property("__dragDataTypes")) {
            byType.put(
                    type.asText().equals("text") ? "text/plain" : type.asText(),
                    rows.stream()
                            .map(each ->
                                    each.path("dragData").path(type.asText()).asText())
                            .collect(Collectors.joining("\n")));
        }
        byType.forEach((type, text) -> data.addObject().put("type", type).put("data", text));
        source = grid;
        ObjectNode event = Replies.object();
        event.putObject("event.detail").putArray("draggedItems").addAll(rows);
        ui.fire(grid, "grid-dragstart", event);
    }

    /** With no target the drag is given up. */
    void drop(Ui ui, @Nullable Node target, String where) {
        Node from = source;
        source = null;
        if (from == null || !from.isWithin(ui.tree().root())) {
            throw new VaadinFailure(FailureKind.WRONG_TARGET, "nothing is being dragged; a drag step comes first");
        }
        String effect = target == null ? "none" : dropOn(ui, from, target, dropLocation(where));
        if (Kind.GRID.includes(from) && from.flag("rowsDraggable")) {
            ui.fire(from, "grid-dragend");
        } else {
            ui.fire(from, "dragend", Replies.object().put("event.dataTransfer.dropEffect", effect));
        }
    }

    private String dropOn(Ui ui, Node from, Node target, String location) {
        Node receiver = receiver(target);
        if (receiver == null) {
            throw Clicks.wrongTarget(target, "takes no drops");
        }
        String allowed = StringUtils.defaultIfEmpty(from.setting("__effectAllowed"), "all");
        String usual = allowed.equals("move") || allowed.equals("link")
                ? allowed
                : allowed.startsWith("link") ? "link" : "copy";
        String effect = StringUtils.defaultIfEmpty(receiver.setting("__dropEffect"), usual);
        if (effect.equals("none")
                || !(allowed.matches("all|uninitialized") || StringUtils.containsIgnoreCase(allowed, effect))) {
            throw Clicks.wrongTarget(target, "wants the effect " + effect + ", and what is dragged allows " + allowed);
        }
        if (Kind.ROW.includes(receiver) || !receiver.setting("dropMode").isEmpty()) {
            dropOnGrid(ui, receiver, location);
        } else {
            ui.fire(receiver, "drop", Replies.object().put("event.dataTransfer.effectAllowed", allowed));
        }
        return effect;
    }

    private void dropOnGrid(Ui ui, Node receiver, String location) {
        Node grid = Kind.ROW.includes(receiver) ? Rows.gridOf(receiver) : receiver;
        String mode = grid.setting("dropMode");
        ObjectNode event = Replies.object().put("event.detail.dropLocation", "empty");
        if (Kind.ROW.includes(receiver) && !mode.equals("on-grid")) {
            if (Grid.dataOf(receiver).path("dropDisabled").asBoolean()) {
                throw Clicks.wrongTarget(receiver, "takes no drops");
            }
            if (!mode.contains(location.equals(ON_TOP) ? ON_TOP : BETWEEN)) {
                throw Clicks.wrongTarget(
                        grid,
                        mode.equals(BETWEEN)
                                ? "takes drops only between rows; give above or below as the value"
                                : "takes drops only on top of rows; give no value");
            }
            event.put("event.detail.dropLocation", location).set("event.detail.dropTargetItem", Grid.dataOf(receiver));
        }
        ui.fire(grid, "grid-drop", event.set("event.detail.dragData", data));
    }
}
