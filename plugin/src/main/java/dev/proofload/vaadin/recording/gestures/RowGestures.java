package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what a browser sends for a grid: selecting, clicking, sorting, scrolling and opening rows. */
final class RowGestures {
    private final RecordedPage page;
    private final Drafts drafts;
    private final Locators locators;
    private final Map<Node, JsonNode> sorters = new HashMap<>();
    private final Map<Node, Integer> rangeStarts = new HashMap<>();
    private JsonNode calls = Replies.array();

    RowGestures(RecordedPage page, Drafts drafts, Locators locators) {
        this.page = page;
        this.drafts = drafts;
        this.locators = locators;
    }

    /** A click's calls come apart, and only some of them name the column. */
    void startMessage(JsonNode calls) {
        this.calls = calls;
    }

    /** False for a method that is not a grid's own. */
    boolean call(Node grid, String method, JsonNode arguments) {
        String key = arguments.path(0).asText("");
        switch (method) {
            case "select", "deselect" -> {
                Action action = method.equals("select") ? Action.SELECT_ROW : Action.DESELECT_ROW;
                clicked(grid, key).ifPresent(target -> drafts.add(action, target, locators, ""));
                grid.items().setSelected(key, method.equals("select"));
            }
            case "setDetailsVisible" -> toggleDetails(grid, key);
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
            } else if (!clicked.get().tag().endsWith("tree-toggle")) {
                drafts.add(Action.CLICK, clicked.get(), locators, "");
            } else if (row.hasAttribute(Grid.HAS_CHILDREN)) {
                drafts.add(
                        grid.items().isExpanded(row.attribute(Grid.KEY)) ? Action.COLLAPSE : Action.EXPAND,
                        row,
                        locators,
                        "");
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

    /** The cell, since the column may matter to the app; the row stands for its first. */
    private Optional<Node> cell(Node grid, JsonNode data) {
        String column = data.path("event.detail.internalColumnId").asText();
        return row(grid, data.path("event.detail.itemKey").asText())
                .map(row -> row.children().stream()
                        .skip(1)
                        .filter(cell ->
                                !column.isEmpty() && cell.attribute(Grid.COLUMN).equals(column))
                        .findFirst()
                        .orElse(row));
    }

    /** The cell that the message names for this row, or else the row. */
    private Optional<Node> clicked(Node grid, String key) {
        return callsOn(grid)
                .map(call -> call.path("data"))
                .filter(data -> data.path("event.detail.itemKey").asText().equals(key))
                .findFirst()
                .map(data -> cell(grid, data))
                .orElseGet(() -> row(grid, key));
    }

    /** A grid with one selected row also makes this call by itself, when the server selects. */
    private void toggleDetails(Node grid, String key) {
        boolean hasStep = callsOn(grid)
                .anyMatch(call -> call.path("templateEventMethodName").asText().matches("(de)?select")
                        || call.path("event").asText().equals("item-click"));
        boolean single = grid.items().isSelectable() && !grid.items().isMultiSelect();
        if (hasStep || grid.column().renderer() == null || (single && drafts.isFollowUp())) {
            return;
        }
        Optional<String> open = grid.items().shown().stream()
                .filter(row -> row.path("detailsOpened").asBoolean())
                .map(row -> row.path("key").asText())
                .findFirst();
        (key.isEmpty() ? open : Optional.of(key))
                .flatMap(toggled -> clicked(grid, toggled))
                .ifPresent(target -> drafts.add(Action.CLICK, target, locators, ""));
    }

    private Stream<JsonNode> callsOn(Node grid) {
        return IntStream.range(0, calls.size())
                .mapToObj(calls::get)
                .filter(call -> call.path("node").asInt() == grid.id());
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
        List<String> columns = new ArrayList<>();
        for (JsonNode sorter : order) {
            int column = paths.indexOf(sorter.path("path").asText());
            if (column < 0 || grid.headers().get(column).isEmpty()) {
                drafts.note("Left out: sorting by a column without a header.");
                return;
            }
            columns.add(grid.headers().get(column)
                    + (sorter.path("direction").asText().equals("desc") ? " desc" : ""));
        }
        drafts.add(Action.SORT, node, locators, columns.isEmpty() ? "none" : String.join(" >> ", columns));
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
