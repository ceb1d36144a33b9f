package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The parts of dialogs and notifications that live in the browser: default buttons, and closing. */
public final class Overlays {
    private static final List<String> ANSWERS = List.of("cancel", "reject", "confirm");

    /** Our own note on an overlay whose closing the server has yet to hear of. */
    private static final String WAS_OPEN = "#wasOpen";

    private Overlays() {}

    /** Queues the report for an overlay that the server has closed, which it keeps until then. True if it did. */
    public static boolean acknowledgeClosing(Ui ui, Node node) {
        if (!Visibility.isOverlay(node)) {
            return false;
        }
        if (node.flag("opened")) {
            node.assume(WAS_OPEN, BooleanNode.TRUE);
            return false;
        }
        if (!node.flag(WAS_OPEN)) {
            return false;
        }
        close(ui, node);
        return true;
    }

    /** Queues the report that an overlay has closed, in the words of whichever version listens. */
    public static void close(Ui ui, Node overlay) {
        overlay.assume(WAS_OPEN, BooleanNode.FALSE);
        ui.fire(overlay, "closed");
        if (!ui.commit(overlay, "opened", BooleanNode.FALSE)) {
            overlay.assume("opened", BooleanNode.FALSE);
            ui.fire(overlay, "opened-changed", Replies.object().put("event.detail.value", false));
        }
    }

    /** Queues a confirm dialog's {@code confirm}, {@code reject} or {@code cancel}. */
    public static void answer(Ui ui, Node dialog, String answer) {
        ui.fire(dialog, answer);
        close(ui, dialog);
    }

    /** Queues the answer that a button of the app's own gives by its place in a confirm dialog. */
    public static void answerBySlot(Ui ui, Node button) {
        Node dialog = button.parent();
        String answer = StringUtils.removeEnd(button.attribute("slot"), "-button");
        if (dialog != null && isConfirmDialog(dialog) && ANSWERS.contains(answer)) {
            answer(ui, dialog, answer);
        }
    }

    /** The default button of a confirm dialog that gives this answer, if it is shown. */
    public static Optional<Node> answerButton(Node dialog, String answer) {
        return childrenOf(dialog).stream()
                .filter(child -> child.attribute("answer").equals(answer))
                .findFirst();
    }

    public static boolean isConfirmDialog(Node node) {
        return node.tag().equals("vaadin-confirm-dialog");
    }

    /** A node's children, with a confirm dialog's default buttons. */
    static List<Node> childrenOf(Node node) {
        if (!isConfirmDialog(node)) {
            return node.children();
        }
        List<Node> children = new ArrayList<>(node.children());
        if (!node.setting("message").isEmpty()) {
            children.add(Node.standIn("p", node).withText(node.setting("message")));
        }
        for (String answer : ANSWERS) {
            boolean replaced =
                    children.stream().anyMatch(child -> child.attribute("slot").equals(answer + "-button"));
            if (!replaced && (answer.equals("confirm") || node.flag(answer + "ButtonVisible"))) {
                String caption =
                        StringUtils.defaultIfEmpty(node.setting(answer + "Text"), StringUtils.capitalize(answer));
                children.add(Node.standIn("button", node)
                        .withText(caption)
                        .withAttribute("answer", answer)
                        .withClick(ui -> answer(ui, node, answer)));
            }
        }
        return children;
    }
}
