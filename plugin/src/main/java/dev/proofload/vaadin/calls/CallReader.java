package dev.proofload.vaadin.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.ClientReports;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Options;
import dev.proofload.vaadin.screen.Words;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Follows a tab's messages in both directions, whoever sent them, and puts each call into words that hold in any session.
 * It keeps a tree of its own, so that it does not depend on what the sender believed.
 */
public final class CallReader {
    static final String LOAD = "load";

    /** No request is made to it. */
    private static final URI NOWHERE = URI.create("http://localhost/");

    private static final Set<String> TAKE_A_ROW =
            Set.of("select", "deselect", "setDetailsVisible", "updateExpandedState", "updateContextMenuTargetItem");

    private final List<JsonNode> received = new ArrayList<>();
    private RecordedPage page = new RecordedPage(NOWHERE, NOWHERE, null);
    private int syncId = -1;
    private int messages;
    private String lastSent = "";

    /** Takes the reply to an init request, which is empty when a recording lacks it. */
    public void load(byte[] reply) {
        page = new RecordedPage(NOWHERE, NOWHERE, null);
        received.clear();
        syncId = -1;
        lastSent = "";
        ifReadable(() -> received.add(Replies.appConfig(reply).path("uidl")));
    }

    public void receive(byte[] message) {
        ifReadable(() -> received.add(Replies.message(message)));
    }

    /** The calls of a message to the server. A message that is sent again has none. */
    public List<ServerCall> read(String message, String place) {
        List<ServerCall> calls = new ArrayList<>();
        if (!message.equals(lastSent)) {
            lastSent = message;
            messages++;
            applyReceived();
            ifReadable(
                    () -> ClientReports.inReplayOrder(Replies.request(message).path("rpc"))
                            .forEach(call -> read(call, place, calls)));
        }
        return calls;
    }

    /** The step or the converter reports what cannot be read. Here it shows as calls that are missing. */
    private static void ifReadable(Runnable reading) {
        try {
            reading.run();
        } catch (VaadinFailure reportedElsewhere) {
            return;
        }
    }

    /** A reply can overtake a pushed message. */
    private void applyReceived() {
        received.sort(Comparator.comparingInt(message -> message.path("syncId").asInt(-1)));
        for (JsonNode message : received) {
            int id = message.path("syncId").asInt(-1);
            if (message.isObject() && (id < 0 || id > syncId)) {
                syncId = id;
                ifReadable(() -> page.receive(message));
            }
        }
        received.clear();
    }

    private void read(JsonNode call, String place, List<ServerCall> calls) {
        // Chrome forgets the replies of a page that was left, such as a login form. Its loading is a call on the root.
        Node root = page.ui().tree().root();
        int id = call.path("node").asInt();
        Node node = id == root.id() ? root : page.ui().tree().node(id);
        if (node == null) {
            return; // The server has removed it, and drops the call too.
        }
        String type = call.path("type").asText();
        ObjectNode content = switch (type) {
            case "mSync" -> property(node, call.path("property").asText(), call.path("value"));
            case "event" -> event(node, call.path("event").asText(), call.path("data"));
            case "channel" -> channel(node, call.path("args"));
            default ->
                method(node, call.path("templateEventMethodName").asText(), call.path("templateEventMethodArgs"));
        };
        if (content != null) {
            boolean types = type.equals("mSync") && Kind.of(node) == Kind.FIELD;
            calls.add(ServerCall.of(place, messages, types ? node.id() : 0, content));
        }
    }

    private @Nullable ObjectNode property(Node node, String property, JsonNode value) {
        boolean ignored = Ignored.property(node, property, value);
        node.assume(property, value);
        if (ignored) {
            return null;
        }
        JsonNode shown = value;
        if (Ui.isSecret(node)) {
            shown = TextNode.valueOf(Ui.MASK);
        } else if (Options.areChildren(node)) {
            shown = options(Options.chosen(node).stream().map(Options::label).toList());
        } else if (Kind.COMBOBOX.includes(node)) {
            shown = options(value.isArray() ? value.findValuesAsText("label") : labelOf(node, value.asText("")));
        }
        return content("set " + property, node).set(ServerCall.DATA, shown);
    }

    private static List<String> labelOf(Node comboBox, String key) {
        return comboBox.items().loaded().values().stream()
                .filter(item -> item.path("key").asText().equals(key))
                .map(item -> item.path("label").asText())
                .toList();
    }

    private static ArrayNode options(List<String> labels) {
        ArrayNode options = Replies.array();
        labels.stream().sorted().forEach(label -> options.addObject().put(ServerCall.OPTION, Words.tidy(label)));
        return options;
    }

    private @Nullable ObjectNode event(Node node, String event, JsonNode data) {
        if (event.equals("ui-navigate")) {
            return navigation(node, data.path("route"), data.path("query"), data.path("trigger"));
        }
        ObjectNode kept = Replies.object();
        data.properties().stream()
                .filter(field -> !Ignored.expression(event, field.getKey(), field.getValue()))
                .forEach(field -> kept.set(field.getKey(), field.getValue()));
        JsonNode plain = withoutKeys(node, kept);
        return Ignored.event(node, event, plain) ? null : withData(content("event " + event, node), plain);
    }

    private static ObjectNode navigation(Node root, JsonNode route, JsonNode query, JsonNode trigger) {
        // Spring Security marks the page to which a login returns.
        String parameters = query.asText().replaceFirst("(^|&)continue=?$", "");
        ObjectNode content = content(trigger.asText().isEmpty() ? LOAD : "navigate by " + trigger.asText(), root)
                .put("tag", "body"); // Also on a page whose replies are missing.
        content.putObject(ServerCall.DATA)
                .put("route", StringUtils.strip(route.asText(), "/") + (parameters.isEmpty() ? "" : "?" + parameters));
        return content;
    }

    private @Nullable ObjectNode method(Node node, String method, JsonNode arguments) {
        if (method.equals("connectClient")) {
            // Vaadin 24.0 names the container first, and no trigger.
            int at = arguments.size() == 6 ? 2 : 0;
            return navigation(node, arguments.path(at), arguments.path(at + 1), arguments.path(at == 0 ? 4 : -1));
        }
        if (Ignored.method(node, method, arguments)) {
            return null;
        }
        boolean takesRow = Kind.GRID.includes(node) && TAKE_A_ROW.contains(method);
        return withData(content("method " + method, node), takesRow ? withRow(node, arguments, 0) : arguments);
    }

    /** A function of a cell's template, or the result of a script. Sizes and addresses count only as being there. */
    private @Nullable ObjectNode channel(Node node, JsonNode arguments) {
        Node grid = node.closest(Kind.GRID::includes);
        JsonNode first = arguments.path(0);
        if (grid != null && arguments.size() == 3 && first.isTextual()) {
            boolean ignored = loadedRow(grid, arguments.path(1))
                    .filter(row -> Ignored.function(row, first.asText()))
                    .isPresent();
            return ignored ? null : withData(content("template function", grid), withRow(grid, arguments, 1));
        }
        if (Ignored.result(node, first)) {
            return null;
        }
        boolean plain =
                first.isBoolean() || (first.isTextual() && !first.asText().contains("://"));
        return content("script result", node).set(ServerCall.DATA, plain ? first : TextNode.valueOf("(a value)"));
    }

    private static ObjectNode content(String call, Node node) {
        ObjectNode content = Replies.object().put("call", call).put("tag", node.tag());
        content.put(ServerCall.NAME, node.parent() == null ? "" : Words.name(node));
        Node cell = Grid.cellAround(node);
        Node row = cell == null ? null : cell.parent();
        return row == null ? content : content.set(ServerCall.ROW, cells(row));
    }

    private static ObjectNode withData(ObjectNode content, JsonNode data) {
        return data.isEmpty() ? content : content.set(ServerCall.DATA, data);
    }

    private static JsonNode withRow(Node grid, JsonNode arguments, int index) {
        ArrayNode plain = Replies.array();
        for (int i = 0; i < arguments.size(); i++) {
            plain.add(i == index ? row(grid, arguments.path(i)) : arguments.path(i));
        }
        return plain;
    }

    /** With a grid's rows in place of their keys, and without fields that are empty, false or 0 as if they were absent. */
    private static JsonNode withoutKeys(Node node, JsonNode data) {
        boolean inGrid = Kind.GRID.includes(node);
        if (data.isArray()) {
            ArrayNode plain = Replies.array();
            data.forEach(each -> plain.add(withoutKeys(node, each)));
            return plain;
        }
        if (!data.isObject()) {
            return data;
        }
        if (inGrid && data.has("key") && !data.has("columnId")) {
            return row(node, data.path("key"));
        }
        ObjectNode plain = Replies.object();
        for (var field : data.properties()) {
            boolean isKey = inGrid && field.getKey().matches("key|.*itemKey|.*getEventContext.*\\.key.*");
            JsonNode value = isKey ? row(node, field.getValue()) : withoutKeys(node, field.getValue());
            if (!ClientReports.isBlank(value) && !(value.isNumber() && value.asDouble() == 0)) {
                plain.set(field.getKey(), value);
            }
        }
        return plain;
    }

    private static JsonNode row(Node grid, JsonNode key) {
        ObjectNode row = Replies.object();
        loadedRow(grid, key).ifPresent(found -> row.set(ServerCall.ROW, cells(found)));
        return row;
    }

    private static Optional<Node> loadedRow(Node grid, JsonNode key) {
        return new Grid(grid)
                .loadedRows().stream()
                        .filter(row -> row.attribute(Grid.KEY).equals(key.asText("")))
                        .findFirst();
    }

    private static ArrayNode cells(Node row) {
        ArrayNode cells = Replies.array();
        row.children().stream()
                .filter(cell -> !cell.hasAttribute(Grid.DETAILS))
                .forEach(cell -> cells.add(Words.text(cell)));
        return cells;
    }
}
