package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.proofload.vaadin.browser.Operation;
import java.util.List;

/** Takes the data that scripts hand to components: rows, options, headers and messages. */
final class ComponentData {
    private final Ui ui;
    private final Script script;

    ComponentData(Ui ui, Script script) {
        this.ui = ui;
        this.script = script;
    }

    /** For a function of an element's {@code $connector}; false if it is unknown. */
    boolean call(Node target, Operation call) {
        JsonNode first = script.value(call, 0);
        JsonNode second = script.value(call, 1);
        // In a tree grid of Vaadin 24, the third argument of set and clear is the key of the rows' parent.
        boolean tree = target.offers("confirmParentUpdate");
        String parent = tree ? script.value(call, 2).textValue() : null;
        switch (call.name()) {
            case "set" -> {
                if (tree) {
                    target.items().setTreeRows(parent, first.asInt(), second);
                } else {
                    target.items().set(first.asInt(), second);
                }
            }
            case "clear" ->
                (parent == null ? target.items() : target.items().branch(parent)).clear(first.asInt(), second.asInt());
            case "updateSize" -> resize(target, first.asInt());
            case "updateFlatData", "updateData", "updateHierarchicalData" -> {
                target.items().replaceByKey(first);
                hideIdleEditors(target);
            }
            case "confirm" -> {
                ui.callIfOffered(target, "confirmUpdate", first.asInt());
                target.items().dropLostBranches();
                hideIdleEditors(target);
                ui.requestChildren(target, target.pageSize());
            }
            case "confirmParent" -> {
                target.items()
                        .branch(second.asText())
                        .setSize(script.value(call, 2).asInt());
                ui.callIfOffered(target, "confirmParentUpdate", first.asInt(), second);
                ui.requestChildren(target, target.pageSize());
            }
            case "expandItems" -> {
                first.forEach(row -> target.items().branch(row.path("key").asText()));
                ui.requestChildren(target, target.pageSize());
            }
            case "collapseItems" ->
                first.forEach(row -> target.items().collapse(row.path("key").asText()));
            case "setSelectionMode" -> target.items().setSelectionMode(first.asText());
            case "doSelection" -> first.forEach(row -> select(target.items(), row, true));
            case "doDeselection" -> first.forEach(row -> select(target.items(), row, false));
            case "setHeaderRenderer" -> {
                Node column = script.node(first);
                if (column != null) {
                    boolean sortable = script.value(call, 2).asBoolean();
                    String sortPath = sortable ? script.value(call, 3).asText("") : "";
                    column.column().setHeader(second.asText(""), script.node(second), sortPath);
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    void setRenderer(Node column, Operation call) {
        String template = script.value(call, 2).asText().intern();
        column.column()
                .setRenderer(new Column.Renderer(
                        template, script.value(call, 3), script.value(call, 5).asText()));
    }

    /** Draws the messages of a message list, which the server does not make nodes of. */
    boolean changeMessages(Node list, Operation call) {
        List<Node> messages = list.editNodes(Node.VIRTUAL_CHILDREN);
        JsonNode given = script.value(call, 1);
        int index = script.value(call, 2).asInt(-1);
        if (call.name().equals("setItems")) {
            messages.clear();
        }
        if (given.isArray()) {
            given.forEach(item -> messages.add(message(
                    list, item.path("userName").asText(""), item.path("text").asText(""))));
        } else if (index >= 0 && index < messages.size() && messages.get(index).id() < 0) {
            Node old = messages.get(index);
            String kept = call.name().startsWith("append") ? old.attribute("text") : "";
            messages.set(index, message(list, old.attribute("user"), kept + given.asText("")));
        } else {
            return false;
        }
        return true;
    }

    private static Node message(Node list, String user, String text) {
        Node message =
                Node.standIn("vaadin-message", list).withAttribute("user", user).withAttribute("text", text);
        return message.with(Node.standIn("span", message).withText(user))
                .with(Node.standIn("div", message).withText(text));
    }

    /** The fields of an editor stay in the tree after it closes. */
    private void hideIdleEditors(Node grid) {
        grid.items().editorNodes().forEach((id, inUse) -> {
            Node editor = ui.tree().node(id);
            if (editor != null) {
                editor.assume("hidden", BooleanNode.valueOf(!inUse));
            }
        });
    }

    /** A virtual list sends no rows until it is asked. */
    private void resize(Node target, int size) {
        boolean wasEmpty = target.items().size() == 0;
        target.items().setSize(size);
        if (wasEmpty && size > 0 && target.tag().equals("vaadin-virtual-list")) {
            ui.requestItems(target, 0, target.pageSize(), null);
        }
    }

    private static void select(Items items, JsonNode row, boolean selected) {
        if (row.isNull()) {
            items.deselectAll();
        } else {
            items.setSelected(row.path("key").asText(), selected);
        }
    }
}
