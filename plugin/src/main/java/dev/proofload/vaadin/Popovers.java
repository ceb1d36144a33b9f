package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Visibility;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A popover is opened and closed by the browser, which then tells the server. */
public final class Popovers {
    /** Our own property on a popover's target: the popover's id. */
    private static final String OPENS = "#opens";

    private Popovers() {}

    /** The node that a script or the popover's {@code for} has named. */
    public static @Nullable Node targetOf(Ui ui, Node popover) {
        String id = popover.setting("for");
        if (!id.isEmpty() && popover.property(Ui.POPOVER_TARGET).isMissingNode()) {
            ui.tree().root().descendants(node -> node.attribute("id").equals(id)).stream()
                    .findFirst()
                    .ifPresent(target -> popover.assume(Ui.POPOVER_TARGET, IntNode.valueOf(target.id())));
        }
        return ui.tree().node(popover.property(Ui.POPOVER_TARGET).asInt());
    }

    public static boolean opensOnClick(Node popover) {
        return popover.property("trigger").isMissingNode() || hasTrigger(popover, "click");
    }

    private static boolean opensOnHover(Node popover) {
        return hasTrigger(popover, "hover") || hasTrigger(popover, "focus");
    }

    private static boolean hasTrigger(Node popover, String trigger) {
        return popover.property("trigger").toString().contains(trigger);
    }

    /** Marks the target, so that a click need not look through the page for popovers. */
    static void bind(Ui ui, Node popover) {
        Node target = targetOf(ui, popover);
        if (target != null && opensOnClick(popover)) {
            target.assume(OPENS, IntNode.valueOf(popover.id()));
        }
    }

    static boolean isClickTarget(Node node) {
        return node.property(OPENS).isNumber();
    }

    static void toggleAround(Ui ui, Node clicked) {
        Node target = clicked.closest(Popovers::isClickTarget);
        Node popover =
                target == null ? null : ui.tree().node(target.property(OPENS).asInt());
        if (popover != null) {
            setOpened(ui, popover, !popover.flag("opened"));
        }
    }

    static void hover(Ui ui, List<Node> popovers, Node node) {
        Node popover = popovers.stream()
                .filter(each -> opensOnHover(each) && isInTarget(ui, each, node))
                .findFirst()
                .orElseThrow(() -> Clicks.wrongTarget(node, "has no popover that opens on hover or focus"));
        setOpened(ui, popover, true);
    }

    /** Whatever a person does elsewhere starts with a click outside them. */
    static void closeOthers(Ui ui, List<Node> popovers, Node used) {
        for (Node popover : popovers) {
            if (popover.flag("opened")
                    && !popover.flag("noCloseOnOutsideClick")
                    && !isInTarget(ui, popover, used)
                    && !belongsTo(ui, popover, used)) {
                setOpened(ui, popover, false);
            }
        }
    }

    /** Whether the node is in the popover, or in a dialog or popover that was opened on top of it. */
    private static boolean belongsTo(Ui ui, Node popover, Node node) {
        Node layer = node.closest(above -> Visibility.isOverlay(above) || Visibility.isPopover(above));
        if (layer == null || node.isWithin(popover)) {
            return layer != null;
        }
        boolean nested = Visibility.isPopover(layer);
        Node target = targetOf(ui, nested ? layer : popover);
        return target != null && (nested ? target.isWithin(popover) : !target.isWithin(layer));
    }

    /**
     * Opens the closed popover in which the search finds something, if any. Only a popover whose opening leaves no click on
     * the server is opened so, since a plan may have no step for it.
     */
    static boolean reachInto(Ui ui, List<Node> popovers, Supplier<List<Node>> search) {
        for (Node popover : popovers) {
            Node target = targetOf(ui, popover);
            if (popover.flag("opened") || target == null || !Visibility.isShown(target)) {
                continue;
            }
            if (opensOnHover(popover)
                    || (opensOnClick(popover) && !target.listensTo("click") && !Kind.BUTTON.includes(target))) {
                popover.assume("opened", BooleanNode.TRUE);
                List<Node> found = search.get();
                popover.assume("opened", BooleanNode.FALSE);
                if (!found.isEmpty()) {
                    setOpened(ui, popover, true);
                    return true;
                }
            }
        }
        return false;
    }

    static void setOpened(Ui ui, Node popover, boolean opened) {
        if (popover.flag("opened") != opened) {
            ui.set(popover, "opened", BooleanNode.valueOf(opened));
        }
    }

    private static boolean isInTarget(Ui ui, Node popover, Node node) {
        Node target = targetOf(ui, popover);
        return target != null && node.isWithin(target);
    }
}
