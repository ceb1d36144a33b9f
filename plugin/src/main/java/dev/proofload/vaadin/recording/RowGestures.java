package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads what a browser sends for a grid: selecting, clicking, sorting, scrolling and opening rows. */
final class RowGestures {
    private final RecordedPage page;
    private final Drafts drafts;
    private final Locators locators;
    private final Map<Node, JsonNode> sorters = new HashMap<>();
    private final Map<Node, Integer> rangeStarts = new HashMap<>();

    RowGestures(RecordedPage page, Drafts drafts, Locators locators) {
        this.page = page;
        this.drafts = drafts;
        this.locators = locators;
    }

    /** False for a method that is not a grid's own. */
    boolean call(Node grid, String method, JsonNode arguments) {
        String key = arguments.path(0).asText("");
        switch (method) {
            case "select", "deselect" -> {
                onRow(method.equals("select") ? Action.SELECT_ROW : Action.DESELECT_ROW, grid, key);
                grid.items().setSelected(key, method.equals("select"));
            }
            case "sortersChanged" -> sort(grid, arguments.path(0));
            case "setViewportRange", "setRequestedRange" ->
                scroll(grid, arguments.path(0).asInt(), arguments.path(1).asInt());
            case "updateExpandedState" ->
                onRow(arguments.path(1).asBoolean() ? Action.EXPAND : Action.COLLAPSE, grid, key);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** {@code selects} says that the same click selected or deselected the row, which is a step already. */
    void click(Node grid, JsonNode data, boolean selects) {
        if (!selects) {
            cell(grid, data).ifPresent(target -> drafts.add(Action.CLICK, target, locators, ""));
        }
    }

    void doubleClick(Node grid, JsonNode data) {
        String key = data.path("event.detail.itemKey").asText();
        Predicate<Draft> firstClicks = last -> last.is(Action.CLICK, Action.SELECT_ROW, Action.DESELECT_ROW)
                && last.node != null
                && last.node.closest(above -> above.attribute(Grid.KEY).equals(key) && grid.equals(above.parent()))
                        != null;
        if (drafts.withdraw(firstClicks)) {
            drafts.withdraw(firstClicks);
        }
        cell(grid, data).ifPresent(target -> drafts.add(Action.DOUBLE_CLICK, target, locators, ""));
    }

    /** Any channel but a cell template's answers a script. The element that was clicked is the one whose click sends the same. */
    void channel(JsonNode call) {
        JsonNode arguments = call.path("args");
        Node column = page.ui().tree().node(call.path("node").asInt());
        Column.Renderer renderer = column == null ? null : column.column().renderer();
        Node grid = column == null ? null : column.closest(Kind.GRID::includes);
        if (renderer == null
                || grid == null
                || arguments.size() != 3
                || !arguments.path(0).isTextual()) {
            return;
        }
        row(grid, arguments.path(1).asText()).ifPresent(row -> {
            Optional<Node> clicked =
                    row.descendants(node -> sendsOnClick(node, call)).stream().findFirst();
            if (clicked.isEmpty()) {
                drafts.note("Left out: the function " + arguments.path(0)
                        + " of a cell's template, which no plain click calls.");
            } else if (clicked.get().tag().endsWith("tree-toggle")) {
                drafts.add(
                        grid.items().isExpanded(row.attribute(Grid.KEY)) ? Action.COLLAPSE : Action.EXPAND,
                        row,
                        locators,
                        "");
            } else {
                drafts.add(Action.CLICK, clicked.get(), locators, "");
            }
        });
    }

    Optional<Node> row(Node grid, String key) {
        Optional<Node> row = locators.row(grid, key);
        if (row.isEmpty()) {
            drafts.note("Left out: an action on a row whose cells the recording does not hold.");
        }
        return row;
    }

    private boolean sendsOnClick(Node node, JsonNode recorded) {
        Consumer<Ui> click = node.onClick();
        if (click == null) {
            return false;
        }
        page.takeCalls();
        click.accept(page.ui());
        JsonNode call = page.takeCalls().path(0);
        return Stream.of("/node", "/channel", "/args/0")
                .allMatch(path -> call.at(path).equals(recorded.at(path)));
    }

    /** The cell, where the column may matter to the app and has a name; otherwise the row. */
    private Optional<Node> cell(Node grid, JsonNode data) {
        String column = data.path("event.detail.internalColumnId").asText();
        return row(grid, data.path("event.detail.itemKey").asText())
                .map(row -> row.children().stream()
                        .skip(1)
                        .filter(cell -> cell.attribute(Grid.COLUMN).equals(column)
                                && !Words.name(cell).isEmpty())
                        .findFirst()
                        .orElse(row));
    }

    private void onRow(Action action, Node grid, String key) {
        row(grid, key).ifPresent(row -> drafts.add(action, row, locators, ""));
    }

    private void sort(Node node, JsonNode order) {
        JsonNode before = Objects.requireNonNullElse(sorters.put(node, order), Replies.array());
        if (order.equals(before)) {
            return;
        }
        Grid grid = new Grid(node);
        List<String> paths = grid.columns().stream().map(Grid::sortPath).toList();
        int column = paths.indexOf(order.path(0).path("path").asText());
        if (order.size() != 1 || column < 0 || grid.headers().get(column).isEmpty()) {
            drafts.note("Left out: sorting by several columns, by none, or by one without a header.");
        } else {
            String direction = order.path(0).path("direction").asText().equals("desc") ? " desc" : "";
            drafts.add(Action.SORT, node, locators, grid.headers().get(column) + direction);
        }
    }

    /** A browser asks for the range at the top by itself, and for a page on either side of what is in view. */
    private void scroll(Node grid, int start, int length) {
        int before = Objects.requireNonNullElse(rangeStarts.put(grid, start), 0);
        if (start > 0 && start != before && start < grid.items().size()) {
            drafts.add(
                    Action.SCROLL_TO,
                    grid,
                    locators,
                    Integer.toString(Math.min(start + length / 2, grid.items().size())));
        }
    }
}
