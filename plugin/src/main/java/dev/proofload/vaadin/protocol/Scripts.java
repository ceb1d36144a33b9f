package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.net.URI;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Does what the server's scripts would do in a browser. They are recognised by their text; others are skipped. */
final class Scripts {
    private static final String CONNECTOR = ".$connector.";
    private static final Pattern CALL = Pattern.compile("(\\w+)\\(");
    private static final Pattern ELEMENT_CALL = Pattern.compile("(this|\\$0)\\.(click|start|stop)\\(\\)");
    private static final Pattern THIS = Pattern.compile("\\.apply\\(\\$(\\d{1,3})\\)");

    private final Ui ui;
    private final JsonNode entry;
    private final String text;

    private Scripts(Ui ui, JsonNode entry) {
        this.ui = ui;
        this.entry = entry;
        this.text = entry.path(entry.size() - 1).asText();
    }

    static void run(Ui ui, JsonNode entry) {
        Scripts script = new Scripts(ui, entry);
        script.applyEffect();
        if (script.text.startsWith("try{Promise.resolve(")) {
            ui.answer(entry.path(entry.size() - 3), Replies.array().add(script.result()));
        }
    }

    private void applyEffect() {
        if (text.contains("Vaadin.setLitRenderer(")) {
            Node column = self();
            if (column != null) {
                String template = entry.path(1).asText().intern();
                column.column()
                        .setRenderer(new Column.Renderer(
                                template, entry.path(2), entry.path(4).asText()));
            }
        } else if (text.contains(CONNECTOR)) {
            callConnector();
        } else if (text.contains("document.title = $0")) {
            ui.location().setTitle(entry.path(0).asText(""));
        } else if (text.contains("CustomEvent('vaadin-navigate'")) {
            ui.location().moveTo(entry.path(1).asText("."), text.contains("replace: true"));
            if (entry.path(2).asBoolean()) {
                ui.navigate(ui.location().url(), "client");
            }
        } else if (text.contains("history.pushState(") || text.contains("history.replaceState(")) {
            ui.location().moveTo(entry.path(1).asText(""), text.contains("history.replaceState("));
        } else if (text.contains("serverConnected(")) {
            ui.location().endNavigation(argumentOfServerConnected().asBoolean());
        } else if (text.contains("window.location.reload()")) {
            ui.leaveFor(ui.location().url());
        } else if (text.contains("window.open($0")) {
            openWindow(ui.location().resolve(entry.path(0).asText()));
        } else if (text.contains(".click()") || text.contains(".start()") || text.contains(".stop()")) {
            callElement();
        }
    }

    private void callElement() {
        Matcher call = ELEMENT_CALL.matcher(text);
        if (!call.find()) {
            return;
        }
        Node element = call.group(1).equals("this") ? self() : node(entry.path(0));
        String function = call.group(2);
        if (element != null && function.equals("click") && element.hasAttribute("href")) {
            ui.offerFile(ui.location().resolve(element.attribute("href")));
        } else if (element != null && !function.equals("click") && element.tag().equals("jmix-timer")) {
            element.assume(Ui.TIMER_RUNS, BooleanNode.valueOf(function.equals("start")));
            ui.tree().touch();
            if (function.equals("stop")) {
                ui.fire(element, "jmix-timer-stop");
            }
        }
    }

    private void openWindow(URI address) {
        if (entry.path(1).asText().equals("_self") && !address.toString().contains("/VAADIN/dynamic/")) {
            ui.leaveFor(address);
        } else {
            ui.offerFile(address);
        }
    }

    private JsonNode argumentOfServerConnected() {
        return entry.path(text.contains("serverConnected($0)") ? 0 : 1);
    }

    /** A call is written either {@code $0.$connector.f($1, ...)} or {@code this.$connector.f($0, ...)}. */
    private void callConnector() {
        int at = text.lastIndexOf(CONNECTOR);
        Matcher call = CALL.matcher(text).region(at + CONNECTOR.length(), text.length());
        boolean onThis = text.startsWith("this", at - "this".length());
        Node target = onThis ? self() : node(entry.path(0));
        if (target != null && call.lookingAt()) {
            callConnector(target, call.group(1), onThis ? 0 : 1);
        }
    }

    private void callConnector(Node target, String function, int offset) {
        JsonNode first = entry.path(offset);
        JsonNode second = entry.path(offset + 1);
        // In a tree grid of Vaadin 24, the third argument of set and clear is the key of the rows' parent.
        boolean tree = target.offers("confirmParentUpdate");
        String parent =
                tree && offset + 3 < entry.size() ? entry.path(offset + 2).textValue() : null;
        switch (function) {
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
                        .setSize(entry.path(offset + 2).asInt());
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
                Node column = node(first);
                if (column != null) {
                    boolean sortable = entry.path(offset + 2).asBoolean();
                    String sortPath = sortable ? entry.path(offset + 3).asText("") : "";
                    column.column().setHeader(second.asText(""), node(second), sortPath);
                }
            }
            default -> {}
        }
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

    private JsonNode result() {
        if (text.contains("getBrowserDetailsParameters")) {
            return browserDetails();
        }
        if (text.contains("return window.location.href")) {
            return TextNode.valueOf(ui.location().url().toString());
        }
        return text.contains("return true") ? BooleanNode.TRUE : NullNode.getInstance();
    }

    /** A desktop window, since some views show less on a narrow one. */
    private ObjectNode browserDetails() {
        ObjectNode details = Replies.object().put("v-wn", ui.location().windowName());
        for (String area : new String[] {"v-s", "v-w", "v-b"}) {
            details.put(area + "w", "1920").put(area + "h", "1080");
        }
        return details.put("v-tzo", "0")
                .put("v-rtzo", "0")
                .put("v-tzid", "UTC")
                .put("v-curdate", Long.toString(System.currentTimeMillis()));
    }

    private @Nullable Node self() {
        Matcher apply = THIS.matcher(text);
        return apply.find(Math.max(0, text.lastIndexOf(".apply($")))
                ? node(entry.path(Integer.parseInt(apply.group(1))))
                : null;
    }

    private @Nullable Node node(JsonNode argument) {
        return argument.has(Replies.NODE)
                ? ui.tree().node(argument.path(Replies.NODE).asInt())
                : null;
    }
}
