package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.ArrayNode;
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
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** Queues what a browser sends for actions in a grid. */
final class Rows {
    private Rows() {}

    /** By the row's checkbox in a multi-selection grid, otherwise by a click. */
    static void setSelected(Ui ui, Node row, boolean selected) {
        Node grid = gridOf(row);
        String key = row.attribute(Grid.KEY);
        if (grid.items().isSelected(key) == selected) {
            return;
        }
        if (grid.items().isMultiSelect()) {
            ui.callIfOffered(grid, selected ? "select" : "deselect", key);
            grid.items().setSelected(key, selected);
        } else {
            click(ui, row, row);
        }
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
            ui.callIfOffered(grid, "updateExpandedState", key, expanded);
        }
    }

    static void click(Ui ui, Node target, Node row) {
        Node grid = gridOf(row);
        String key = row.attribute(Grid.KEY);
        boolean select = !grid.items().isSelected(key);
        if (grid.items().isSelectable() && !grid.items().isMultiSelect()) {
            ui.callIfOffered(grid, select ? "select" : "deselect", key);
            grid.items().setSelected(key, select);
        }
        ui.callIfOffered(grid, "setDetailsVisible", select ? key : null);
        ui.fire(grid, "item-click", itemEvent(target, row, 1));
    }

    static void doubleClick(Ui ui, Node target, Node row) {
        Node grid = gridOf(row);
        if (!grid.listensTo("item-double-click")) {
            throw Clicks.wrongTarget(grid, "does not react to a double click");
        }
        click(ui, target, row);
        ui.fire(grid, "item-double-click", itemEvent(target, row, 2));
    }

    static void sort(Ui ui, Node node, String order) {
        String header = StringUtils.removeEnd(order.strip(), " desc");
        Grid grid = new Grid(node);
        for (int i = 0; i < grid.columns().size(); i++) {
            String path = Grid.sortPath(grid.columns().get(i));
            if (Locator.Filter.name(header).accepts(grid.headers().get(i))) {
                if (path.isEmpty()) {
                    throw Clicks.wrongTarget(node, "cannot be sorted by " + Locator.quote(header));
                }
                ArrayNode sorters = Replies.array();
                sorters.addObject().put("path", path).put("direction", header.equals(order.strip()) ? "asc" : "desc");
                ui.callIfOffered(node, "sortersChanged", sorters);
                return;
            }
        }
        throw new VaadinFailure(
                FailureKind.NO_MATCH,
                "there is no column " + Locator.quote(header) + Nearest.among(header, grid.headers()));
    }

    private static ObjectNode itemEvent(Node target, Node row, int clicks) {
        Node cell = target.closest(Kind.CELL::includes);
        if (cell == null && !row.children().isEmpty()) {
            cell = row.children().get(0);
        }
        return Clicks.mouse("event.detail.", clicks)
                .put("event.detail.itemKey", row.attribute(Grid.KEY))
                .put("event.detail.internalColumnId", cell == null ? "" : cell.attribute(Grid.COLUMN));
    }

    private static Node gridOf(Node row) {
        return Objects.requireNonNull(row.parent());
    }
}
