package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Options;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Overlays;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.net.URI;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Queues what a browser sends for a click on each kind of component. */
final class Clicks {
    private Clicks() {}

    /** The node that reacts to a click on this one: the link that fills a menu's list item, itself, or an ancestor. */
    static @Nullable Node receiver(Node node) {
        if (node.tag().equals("li")
                && !reacts(node)
                && node.children().size() == 1
                && reacts(node.children().get(0))) {
            return node.children().get(0);
        }
        return node.closest(Clicks::reacts);
    }

    static boolean isClickable(Node node) {
        return receiver(node) != null;
    }

    static @Nullable Node doubleClickReceiver(Node node) {
        return node.closest(
                above -> Kind.ROW.includes(above) || above.listensTo("dblclick") || above.listensTo("click"));
    }

    private static boolean reacts(Node node) {
        Node parent = node.parent();
        if (parent == null) {
            return false;
        }
        return node.listensTo("click")
                || node.onClick() != null
                || Popovers.isClickTarget(node)
                || isToggle(node)
                || listBoxOf(node) != null
                || Kind.BUTTON.includes(node)
                || Kind.LINK.includes(node)
                || Kind.TAB.includes(node)
                || Kind.ROW.includes(node)
                || Kind.DETAILS.includes(node);
    }

    static boolean isToggle(Node node) {
        return Kind.CHECKBOX.includes(node) || Kind.RADIO.includes(node);
    }

    static void click(Tab tab, Node target) {
        Ui ui = tab.ui();
        Node node = receiver(target);
        if (node == null) {
            throw wrongTarget(target, "does not react to a click");
        }
        Node listBox = listBoxOf(node);
        Consumer<Ui> drawnAction = node.onClick();
        if (drawnAction != null) {
            drawnAction.accept(ui);
        } else if (Kind.ROW.includes(node)) {
            Rows.click(ui, target);
        } else if (isToggle(node)) {
            Fields.setChecked(ui, node, Kind.RADIO.includes(node) || !Words.isChecked(node));
        } else if (Kind.DETAILS.includes(node)) {
            toggleDetails(ui, node);
        } else if (listBox != null) {
            Fields.setChosen(
                    ui,
                    listBox,
                    node,
                    !Options.allowsSeveral(listBox) || !Options.chosen(listBox).contains(node));
        } else if (Downloads.linkAround(node) != null) {
            Downloads.download(tab, node, "");
        } else {
            bubble(ui, node);
            Popovers.toggleAround(ui, node);
            Overlays.answerBySlot(ui, node);
            selectTab(ui, node);
            followLink(tab, node);
        }
    }

    /** Queues the click for each listener from the node outwards. */
    static void bubble(Ui ui, Node node) {
        bubble(ui, node, 1);
    }

    private static void bubble(Ui ui, Node node, int count) {
        for (Node at = node; at != null; at = at.parent()) {
            if (ui.fire(at, "click", mouse("event.", count)) && Kind.MENUITEM.includes(at)) {
                return;
            }
        }
    }

    static void doubleClick(Ui ui, Node target) {
        Node row = target.closest(Kind.ROW::includes);
        Node listener = target.closest(node -> node.listensTo("dblclick"));
        if (row != null) {
            Rows.doubleClick(ui, target);
        } else if (doubleClickReceiver(target) != null) {
            bubble(ui, target, 1);
            bubble(ui, target, 2);
            if (listener != null) {
                boolean counts = ui.tree().listener(listener, "dblclick").has("event.detail");
                ui.fire(listener, "dblclick", counts ? mouse("event.", 2) : Replies.object());
            }
        } else {
            throw wrongTarget(target, "does not react to a double click");
        }
    }

    static ObjectNode mouse(String prefix, int clicks) {
        return Replies.object().put(prefix + "detail", clicks);
    }

    static VaadinFailure wrongTarget(Node node, String problem) {
        return new VaadinFailure(FailureKind.WRONG_TARGET, Outline.describe(node) + " " + problem);
    }

    private static @Nullable Node listBoxOf(Node option) {
        return Options.isOption(option) ? option.closest(Kind.LISTBOX::includes) : null;
    }

    private static void toggleDetails(Ui ui, Node details) {
        boolean open = !Visibility.isOpened(details);
        Node accordion = Visibility.accordionOf(details);
        ui.set(details, "opened", BooleanNode.valueOf(open));
        if (accordion != null) {
            ui.set(
                    accordion,
                    "opened",
                    open ? IntNode.valueOf(accordion.children().indexOf(details)) : NullNode.getInstance());
        }
    }

    private static void selectTab(Ui ui, Node node) {
        Node tab = node.closest(Kind.TAB::includes);
        Node tabs = tab == null ? null : tab.parent();
        if (tabs != null) {
            ui.set(
                    tabs,
                    "selected",
                    IntNode.valueOf(tabs.descendants(Kind.TAB::includes).indexOf(tab)));
        }
    }

    private static void followLink(Tab tab, Node node) {
        Node link = node.closest(Kind.LINK::includes);
        if (link == null || !(link.hasAttribute("href") || link.hasAttribute("path"))) {
            return;
        }
        String reference = link.attribute(link.hasAttribute("path") ? "path" : "href");
        URI address = tab.ui().location().resolve(reference);
        if (address.isOpaque()) {
            throw wrongTarget(link, "leads to " + reference + ", which is not a page");
        }
        if (tab.ui().location().isInApp(address) && !link.hasAttribute("router-ignore")) {
            tab.ui().navigate(address, link.hasAttribute("router-link") ? "link" : "client");
        } else {
            tab.ui().leaveFor(address);
        }
    }
}
