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

/** Opens a context menu and clicks one of its items. A menu is not in the tree until it is asked for. */
public final class ContextMenus {
    public static final String OPENING = "vaadin-context-menu-before-open";
    private static final String TAG = "vaadin-context-menu";
    private static final String SUBMENU = "_containerNodeId";

    private ContextMenus() {}

    static boolean isOffered(Node node) {
        return node.closest(above -> above.listensTo(OPENING)) != null;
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
        Node owner = target.closest(above -> above.listensTo(OPENING));
        if (owner == null) {
            throw Clicks.wrongTarget(target, "has no context menu");
        }
        ObjectNode data = Replies.object();
        ObjectNode detail = data.putObject("event.detail");
        if (Kind.GRID.includes(owner)) {
            Node row = target.closest(Kind.ROW::includes);
            String key = row == null ? "" : row.attribute(Grid.KEY);
            detail.put("key", key).put("columnId", "");
            ui.callIfOffered(owner, "updateContextMenuTargetItem", key, "");
        }
        List<Node> before = menus(ui);
        ui.fire(owner, OPENING, data);
        tab.settle();
        List<Node> menus = menus(ui);
        return menus.stream()
                .filter(menu -> !before.contains(menu) || menus.size() == 1)
                .findFirst()
                .orElseThrow(() -> Clicks.wrongTarget(target, "did not open its context menu"));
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
