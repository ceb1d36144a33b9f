package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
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

    /** The attribute of the cell that stands for a row's open details. */
    public static final String DETAILS = "details";

    static final String EDITING = "editing";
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

    /** What the server sent for a row; missing once it is no longer loaded. */
    public static JsonNode dataOf(Node row) {
        for (JsonNode data : Objects.requireNonNull(row.parent()).items().shown()) {
            if (data.path("key").asText().equals(row.attribute(KEY))) {
                return data;
            }
        }
        return MissingNode.getInstance();
    }

    /** The cell that shows a component, whose own parent is the column; null for any other node. */
    public static @Nullable Node cellAround(Node component) {
        Node grid = component.closest(Kind.GRID::includes);
        if (grid == null || grid.equals(component) || component.id() < 0) {
            return null;
        }
        return new Grid(grid)
                .loadedRows().stream()
                        .flatMap(row -> row.children().stream())
                        .filter(cell -> cell.children().stream().anyMatch(component::isWithin))
                        .findFirst()
                        .orElse(null);
    }

    /** What a person clicks to expand or collapse a tree grid's row, where a template draws it. */
    public static Optional<Node> toggleOf(Node row) {
        return row.descendants(node -> node.tag().endsWith("tree-toggle") && node.onClick() != null).stream()
                .findFirst();
    }

    /** The column of the cell around a node; null outside any, and in a row's details. */
    public static @Nullable Node columnOf(Node node) {
        Node cell = node.closest(Kind.CELL::includes);
        Node grid = node.closest(Kind.GRID::includes);
        return cell == null || grid == null || cell.hasAttribute(DETAILS)
                ? null
                : new Grid(grid)
                        .columns.stream()
                                .filter(column -> column.setting("_flowId").equals(cell.attribute(COLUMN)))
                                .findFirst()
                                .orElse(null);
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

    public List<Node> loadedRows() {
        return grid.items().shown().stream().map(this::row).toList();
    }

    /** False only when no cell's text can pass, which a row of plain texts shows without being drawn. */
    boolean mayHaveCell(JsonNode data, Predicate<String> test) {
        for (Node column : columns) {
            if (column.column().renderer() != null
                    || test.test(Words.tidy(data.path(column.setting("path")).asText("")))) {
                return true;
            }
        }
        return data.has("_editing") || data.has("detailsOpened");
    }

    Node row(JsonNode data) {
        Node row = Node.standIn(ROW, grid).withAttribute(KEY, data.path("key").asText());
        if (data.path("children").asBoolean()) {
            row.withAttribute(HAS_CHILDREN, "");
        }
        if (data.path("_editing").asBoolean()) {
            row.withAttribute(EDITING, "");
        }
        for (int i = 0; i < columns.size(); i++) {
            Node column = columns.get(i);
            Node cell = Node.standIn(CELL, row).withAttribute(HEADER, headers.get(i));
            fill(cell.withAttribute(COLUMN, column.setting("_flowId")), column, data);
            row.with(cell);
        }
        if (grid.column().renderer() != null && data.path("detailsOpened").asBoolean()) {
            Node details =
                    Node.standIn(CELL, row).withAttribute(HEADER, "Details").withAttribute(DETAILS, "");
            fill(details, grid, data);
            row.with(details);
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
