package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a person could see and reach a node. The server silently drops calls on nodes that they could not, so the
 * client has to know.
 */
public final class Visibility {
    private final List<Node> overlays;
    private final int topModal;

    /** The state of this moment; make another after the next exchange. */
    public Visibility(Node root) {
        overlays = root.descendants(node -> isOverlay(node) && isShown(node));
        int top = overlays.size() - 1;
        while (top >= 0 && !isModal(overlays.get(top))) {
            top--;
        }
        topModal = top;
    }

    public static boolean isShown(Node node) {
        return node.closest(Visibility::hidesItself) == null;
    }

    public static boolean hasErrorTheme(Node node) {
        return List.of(node.setting("theme").split(" ", -1)).contains("error");
    }

    public static boolean isDisabled(Node node) {
        return node.closest(each -> each.flag("disabled")) != null;
    }

    /** The modal dialog that lies over the node, if any. */
    public @Nullable Node cover(Node node) {
        if (topModal < 0) {
            return null;
        }
        Node layer = node.closest(above -> isOverlay(above) || isPopover(above));
        boolean free = layer != null
                && (Kind.NOTIFICATION.includes(layer) || isPopover(layer) || overlays.indexOf(layer) >= topModal);
        return free ? null : overlays.get(topModal);
    }

    public boolean isReachable(Node node) {
        return isShown(node) && cover(node) == null;
    }

    /** Whether details, or a panel of an accordion, show their content. */
    public static boolean isOpened(Node details) {
        Node accordion = accordionOf(details);
        if (accordion == null) {
            return details.flag("opened");
        }
        JsonNode opened = accordion.property("opened");
        return !opened.isNull() && opened.asInt(0) == accordion.children().indexOf(details);
    }

    public static @Nullable Node accordionOf(Node panel) {
        Node parent = panel.parent();
        return parent != null && parent.tag().equals("vaadin-accordion") ? parent : null;
    }

    static boolean hidesItself(Node node) {
        if (node.isHidden() || node.tag().equals("vaadin-select-list-box")) {
            return true;
        }
        if (isOverlay(node) || node.tag().equals("vaadin-context-menu") || isPopover(node)) {
            return !node.flag("opened");
        }
        Node parent = node.parent();
        if (parent != null && Kind.DETAILS.includes(parent)) {
            return !isOpened(parent) && !node.attribute("slot").equals("summary");
        }
        return parent != null && node.hasAttribute("tab") && !isOfSelectedTab(node, parent);
    }

    private static boolean isOfSelectedTab(Node content, Node sheet) {
        for (Node tabs : sheet.children()) {
            if (tabs.tag().equals("vaadin-tabs")) {
                List<Node> all = tabs.descendants(Kind.TAB::includes);
                int selected = tabs.property("selected").asInt();
                return selected >= 0
                        && selected < all.size()
                        && all.get(selected).attribute("id").equals(content.attribute("tab"));
            }
        }
        return true;
    }

    public static boolean isOverlay(Node node) {
        return switch (node.tag()) {
            case "vaadin-dialog",
                    "vaadin-confirm-dialog",
                    "vaadin-notification",
                    "vaadin-login-overlay",
                    "jmix-side-dialog" -> true;
            default -> false;
        };
    }

    public static boolean isPopover(Node node) {
        return node.tag().equals("vaadin-popover");
    }

    private static boolean isModal(Node overlay) {
        return !Kind.NOTIFICATION.includes(overlay) && !overlay.flag("modeless");
    }
}
