package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a grid's data into stand-in rows and cells, so that locators treat them like any other node. It is
 * good until the next exchange with the server. */
public final class Grid {
    /** The attribute of a row that holds the server's key for it. */
    public static final String KEY = "key";

    /** The attribute of a cell that holds the server's id of its column. */
    public static final String COLUMN = "column";

    /** The attribute of a tree grid's row that can be expanded. */
    public static final String HAS_CHILDREN = "children";

    static final String ROW = "#row";
    static final String CELL = "#cell";
    static final String HEADER = "columnHeader";

    private final Node grid;
    private final List<Node> columns;
    private final List<String> headers = new ArrayList<>();
    private final Map<Integer, Node> components = new HashMap<>();

    public Grid(Node grid) {
        this.grid = grid;
        this.columns = new ArrayList<>();
        addColumns(grid);
        if (columns.isEmpty() && grid.tag().equals("vaadin-virtual-list")) {
            columns.add(grid);
        }
        columns.forEach(column -> headers.add(header(column)));
    }

    /** What a grid shows: its headers and the rows that are loaded. */
    static List<Node> content(Node node) {
        Grid grid = new Grid(node);
        List<Node> content = new ArrayList<>();
        content.add(Node.standIn("#headers", node).withText(String.join(" ", grid.headers)));
        content.addAll(grid.loadedRows());
        return content;
    }

    public List<Node> columns() {
        return columns;
    }

    public List<String> headers() {
        return headers;
    }

    /** Empty when the column cannot be sorted. With two header rows, the sorter is on the group above it. */
    public static String sortPath(Node column) {
        Node group = column.parent();
        String own = column.column().sortPath();
        return own.isEmpty()
                        && group != null
                        && group.tag().endsWith("-column-group")
                        && group.children().stream()
                                        .filter(child -> child.tag().contains("-column"))
                                        .count()
                                == 1
                ? sortPath(group)
                : own;
    }

    /** Each loaded row, from its columns' headers to its cells' texts. */
    public List<Map<String, String>> texts() {
        List<Map<String, String>> texts = new ArrayList<>();
        for (Node row : loadedRows()) {
            Map<String, String> cells = new LinkedHashMap<>();
            row.children().forEach(cell -> cells.putIfAbsent(cell.attribute(HEADER), Words.text(cell)));
            texts.add(cells);
        }
        return texts;
    }

    List<Node> loadedRows() {
        return grid.items().shown().stream().map(this::row).toList();
    }

    Node row(JsonNode data) {
        Node row = Node.standIn(ROW, grid).withAttribute(KEY, data.path("key").asText());
        if (data.path("children").asBoolean()) {
            row.withAttribute(HAS_CHILDREN, "");
        }
        for (int i = 0; i < columns.size(); i++) {
            Node column = columns.get(i);
            Node cell = Node.standIn(CELL, row).withAttribute(HEADER, headers.get(i));
            fill(cell.withAttribute(COLUMN, column.setting("_flowId")), column, data);
            row.with(cell);
        }
        return row;
    }

    private void fill(Node cell, Node column, JsonNode data) {
        Column.Renderer renderer = column.column().renderer();
        String editor = "_" + column.setting("_flowId") + "_editor";
        JsonNode component =
                data.has(editor) || renderer == null ? data.path(editor) : data.path(renderer.prefix() + "nodeid");
        if (component.isNumber()) {
            Node real = component(component.asInt());
            if (real != null) {
                cell.with(real);
            }
        } else if (renderer != null) {
            LitTemplate.render(renderer, data, cell);
        } else {
            cell.withText(data.path(column.setting("path")).asText(""));
        }
    }

    private @Nullable Node component(int id) {
        if (components.isEmpty()) {
            grid.descendants(node -> true).forEach(node -> components.put(node.id(), node));
        }
        return components.get(id);
    }

    private void addColumns(Node parent) {
        for (Node child : parent.children()) {
            if (child.isHidden() || child.tag().contains("selection-column")) {
                continue;
            }
            if (child.tag().endsWith("-column-group")) {
                addColumns(child);
            } else if (child.tag().endsWith("-column")) {
                columns.add(child);
            }
        }
    }

    /** The component that a script named as the header, as long as the column holds it. */
    static @Nullable Node headerComponent(Node column) {
        Node component = column.column().headerComponent();
        return component != null && !component.equals(column) && component.isWithin(column) ? component : null;
    }

    /** With a row of filter fields under the titles, the title is on the group above the column. */
    private static String header(Node column) {
        String text = Words.tidy(column.column().headerText());
        Node component = headerComponent(column);
        if (text.isEmpty() && component != null) {
            text = Words.text(component);
        }
        Node parent = column.parent();
        return text.isEmpty() && parent != null && parent.tag().endsWith("-column-group") ? header(parent) : text;
    }
}
