package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Nearest;
import dev.proofload.vaadin.screen.Outline;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Queues what a browser sends for actions in a grid. */
final class Rows {
    /** Our own property on a grid: the last click was on a row that cannot be selected, so the next one cannot deselect. */
    private static final String REFUSED = "#refused";

    private Rows() {}

    /** By the row's checkbox in a multi-selection grid, otherwise by a click on the target: the row or a part of it. */
    static void setSelected(Ui ui, Node target, boolean selected) {
        Node row = rowOf(target);
        Node grid = gridOf(row);
        String key = row.attribute(Grid.KEY);
        if (grid.items().isSelected(key) == selected) {
            return;
        }
        if (!grid.items().isSelectable() || !grid.offers("select")) {
            throw Clicks.wrongTarget(grid, "has no selection; for a click on a row use click");
        }
        if (!canChange(grid, Grid.dataOf(row), selected)) {
            throw new VaadinFailure(
                    FailureKind.DISABLED,
                    Outline.describe(row) + " cannot be " + (selected ? "selected" : "deselected"));
        }
        if (grid.items().isMultiSelect()) {
            ui.callIfOffered(grid, selected ? "select" : "deselect", key);
            grid.items().setSelected(key, selected);
        } else {
            grid.assume(REFUSED, BooleanNode.FALSE);
            click(ui, target);
        }
    }

    private static boolean canChange(Node grid, JsonNode row, boolean selected) {
        return row.path("selectable").asBoolean(true) && (selected || !grid.flag("__deselectDisallowed"));
    }

    static void selectAll(Ui ui, Node grid, boolean selected) {
        String method = selected ? "selectAll" : "deselectAll";
        List<Node> columns = grid.descendants(column -> column.offers(method) && !column.flag("selectAllHidden"));
        if (columns.isEmpty()) {
            throw Clicks.wrongTarget(grid, "has no checkbox for all its rows");
        }
        ui.callIfOffered(columns.get(0), method);
    }

    static void setExpanded(Ui ui, Node row, boolean expanded) {
        Node grid = gridOf(row);
        String key = row.attribute(Grid.KEY);
        if (!row.hasAttribute(Grid.HAS_CHILDREN)) {
            throw Clicks.wrongTarget(row, "has no rows under it");
        }
        if (grid.items().isExpanded(key) != expanded) {
            Grid.toggleOf(row)
                    .map(Node::onClick)
                    .ifPresentOrElse(
                            click -> click.accept(ui),
                            () -> ui.callIfOffered(grid, "updateExpandedState", key, expanded));
        }
    }

    /** A click in a row's details is not one on the row. */
    static void click(Ui ui, Node target) {
        if (target.closest(cell -> cell.hasAttribute(Grid.DETAILS)) == null) {
            ui.fire(gridOf(rowOf(target)), "grid-cell-focus", cellOf(target).put("event.detail.section", "body"));
            activate(ui, target, 1);
        }
    }

    /** Its two clicks select the row and deselect it again. */
    static void doubleClick(Ui ui, Node target) {
        Node grid = gridOf(rowOf(target));
        if (!grid.listensTo("item-double-click")) {
            throw Clicks.wrongTarget(grid, "does not react to a double click");
        }
        click(ui, target);
        activate(ui, target, 2);
        ui.fire(grid, "item-double-click", cellOf(target).setAll(Clicks.mouse("event.detail.", 2)));
    }

    private static void activate(Ui ui, Node target, int clicks) {
        Node row = rowOf(target);
        Node grid = gridOf(row);
        JsonNode data = Grid.dataOf(row);
        String key = row.attribute(Grid.KEY);
        boolean select = !grid.items().isSelected(key) || grid.flag(REFUSED);
        grid.assume(REFUSED, BooleanNode.valueOf(!data.path("selectable").asBoolean(true)));
        boolean single = grid.items().isSelectable() && !grid.items().isMultiSelect();
        if (single && canChange(grid, data, select)) {
            ui.callIfOffered(grid, select ? "select" : "deselect", key);
            grid.items().setSelected(key, select);
        }
        if (!grid.flag("__disallowDetailsOnClick")) {
            boolean closes = data.path("detailsOpened").asBoolean() || (single && !select);
            ui.callIfOffered(grid, "setDetailsVisible", closes ? null : key);
        }
        ui.fire(grid, "item-click", cellOf(target).setAll(Clicks.mouse("event.detail.", clicks)));
    }

    /** {@code order} is one column, several with {@code >>} between them, or "none". A header wins over both. */
    static void sort(Ui ui, Node node, String order) {
        Grid grid = new Grid(node);
        ArrayNode sorters = Replies.array();
        if (columnOf(grid, order) >= 0) {
            sorters.add(sorter(node, grid, order));
        } else if (!order.strip().equalsIgnoreCase("none")) {
            Stream.of(order.split(">>", -1)).forEach(column -> sorters.add(sorter(node, grid, column)));
        }
        ui.callIfOffered(node, "sortersChanged", sorters);
    }

    private static ObjectNode sorter(Node node, Grid grid, String order) {
        String header = StringUtils.removeEnd(order.strip(), " desc");
        int column = columnOf(grid, order);
        if (column < 0) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH,
                    "there is no column " + Locator.quote(header) + Nearest.among(header, grid.headers()));
        }
        String path = Grid.sortPath(grid.columns().get(column));
        if (path.isEmpty()) {
            throw Clicks.wrongTarget(node, "cannot be sorted by " + Locator.quote(header));
        }
        return Replies.object().put("path", path).put("direction", header.equals(order.strip()) ? "asc" : "desc");
    }

    private static int columnOf(Grid grid, String order) {
        Locator.Filter header = Locator.Filter.name(StringUtils.removeEnd(order.strip(), " desc"));
        return IntStream.range(0, grid.headers().size())
                .filter(i -> header.accepts(grid.headers().get(i)))
                .findFirst()
                .orElse(-1);
    }

    /** A click on the row as such is on its first cell. */
    private static ObjectNode cellOf(Node target) {
        Node row = rowOf(target);
        Node cell = target.closest(Kind.CELL::includes);
        if (cell == null && !row.children().isEmpty()) {
            cell = row.children().get(0);
        }
        return Replies.object()
                .put("event.detail.itemKey", row.attribute(Grid.KEY))
                .put("event.detail.internalColumnId", cell == null ? "" : cell.attribute(Grid.COLUMN));
    }

    static Node rowOf(Node part) {
        return Objects.requireNonNull(part.closest(Kind.ROW::includes));
    }

    static Node gridOf(Node row) {
        return Objects.requireNonNull(row.parent());
    }
}
