package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Nearest;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens a context menu and clicks one of its items. A menu is not in the tree until it is asked for. */
public final class ContextMenus {
    public static final String OPENING = "vaadin-context-menu-before-open";
    public static final String RIGHT_CLICK = "contextmenu";

    private static final String TAG = "vaadin-context-menu";
    private static final String SUBMENU = "_containerNodeId";

    private ContextMenus() {}

    static @Nullable Node owner(Node node) {
        return node.closest(above -> above.listensTo(OPENING));
    }

    public static boolean opensOnClick(Node owner) {
        return owner.setting(Ui.MENU_OPENS_ON).equals("click");
    }

    public static boolean opensSubmenu(Node node) {
        return Kind.MENUITEM.includes(node) && node.property(SUBMENU).isNumber();
    }

    /** The path by which {@link #choose} finds the node; nothing when it is not in a context menu. */
    public static Optional<String> pathOf(Node item) {
        return Optional.ofNullable(item.closest(above -> above.tag().equals(TAG)))
                .map(menu -> pathIn(menu, item));
    }

    private static String pathIn(Node menu, Node item) {
        List<Node> openers = menu.descendants(other -> opensSubmenu(other)
                && !other.equals(item)
                && other.property(SUBMENU).asInt() == containerOf(item));
        return (openers.isEmpty() ? "" : pathIn(menu, openers.get(0)) + " >> ") + Words.name(item);
    }

    /** {@code path} holds the captions from the top level down, as in {@code Send >> By post}. */
    static void choose(Tab tab, Node target, String path) {
        Ui ui = tab.ui();
        Node menu = open(tab, target);
        ui.set(menu, "opened", BooleanNode.TRUE);
        tab.settle();
        try {
            Node item = find(menu, path);
            if (Visibility.isDisabled(item)) {
                throw new VaadinFailure(FailureKind.DISABLED, Outline.describe(item) + " is disabled");
            }
            ui.fire(item, "click", Clicks.mouse("event.", 1));
        } finally {
            Overlays.close(ui, menu);
        }
    }

    private static Node open(Tab tab, Node target) {
        Ui ui = tab.ui();
        Node owner = owner(target);
        if (owner == null) {
            throw Clicks.wrongTarget(target, "has no context menu");
        }
        if (opensOnClick(owner)) {
            Clicks.bubble(ui, target);
        } else {
            for (Node at = target; at != null; at = at.parent()) {
                Node listener = at;
                rightClick(ui, listener, target).ifPresent(event -> ui.fire(listener, RIGHT_CLICK, event));
            }
        }
        ObjectNode data = Replies.object();
        ObjectNode detail = data.putObject("event.detail");
        if (Kind.GRID.includes(owner)) {
            Node row = target.closest(Kind.ROW::includes);
            String key = row == null ? "" : row.attribute(Grid.KEY);
            Node column = Grid.columnOf(target);
            String columnId = column == null ? "" : column.attribute("id");
            detail.put("key", key).put("columnId", columnId);
        }
        List<Node> before = menus(ui);
        ui.fire(owner, OPENING, data);
        ui.callIfOffered(
                owner,
                "updateContextMenuTargetItem",
                detail.path("key").asText(),
                detail.path("columnId").asText());
        tab.settle();
        List<Node> menus = menus(ui);
        return menus.stream()
                .filter(menu -> !before.contains(menu) || menus.size() == 1)
                .findFirst()
                .orElseThrow(() -> Clicks.wrongTarget(target, "did not open its context menu"));
    }

    /**
     * What the browser's own event tells a listener about a right click on the target. Nothing if it has none, or asks for
     * more than the mouse, the row's key and the column.
     */
    public static Optional<ObjectNode> rightClick(Ui ui, Node listener, Node target) {
        if (!listener.listensTo(RIGHT_CLICK)) {
            return Optional.empty();
        }
        ObjectNode data = Replies.object();
        Node column = Grid.columnOf(target);
        Node row = target.closest(Kind.ROW::includes);
        for (var asked : ui.tree().listener(listener, RIGHT_CLICK).properties()) {
            String expression = asked.getKey();
            boolean ofGrid = expression.contains("getEventContext");
            if (ofGrid && column != null && expression.contains("column")) {
                String property = Stream.of("_flowId", "path")
                        .filter(expression::contains)
                        .findFirst()
                        .orElse("id");
                data.put(expression, column.setting(property));
            } else if (ofGrid && row != null && expression.contains("key")) {
                data.put(expression, row.attribute(Grid.KEY));
            } else if (!asked.getValue().asBoolean() && !expression.matches("event\\.\\w+(\\(\\))?")) {
                return Optional.empty();
            }
        }
        return Optional.of(data);
    }

    private static List<Node> menus(Ui ui) {
        return ui.tree().root().descendants(node -> node.tag().equals(TAG));
    }

    /** All levels lie side by side, each in a container that its parent item names. */
    private static Node find(Node menu, String path) {
        List<Node> all = menu.descendants(node -> Kind.MENUITEM.includes(node) && !node.isHidden());
        Set<Integer> submenus =
                all.stream().map(item -> item.property(SUBMENU).asInt()).collect(Collectors.toSet());
        Node found = menu;
        for (String caption : path.split(">>", -1)) {
            int submenu = found.property(SUBMENU).asInt();
            boolean top = found.equals(menu);
            List<Node> level = all.stream()
                    .filter(item -> top ? !submenus.contains(containerOf(item)) : containerOf(item) == submenu)
                    .toList();
            found = level.stream()
                    .filter(item -> Locator.Filter.name(caption).accepts(Words.name(item)))
                    .findFirst()
                    .orElseThrow(() -> new VaadinFailure(
                            FailureKind.NO_MATCH,
                            "the menu has no item " + Outline.quote(caption)
                                    + Nearest.among(
                                            caption.strip(),
                                            level.stream().map(Words::name).toList())));
        }
        return found;
    }

    private static int containerOf(Node item) {
        return Objects.requireNonNull(item.parent()).id();
    }
}
