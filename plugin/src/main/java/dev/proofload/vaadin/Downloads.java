package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Outline;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Fetches the file behind a link, or the one that a click makes the page ask for. */
public final class Downloads {
    private Downloads() {}

    /** The link at or around the node, if it leads to a file and not to a page. */
    public static @Nullable Node linkAround(Node node) {
        Node link = node.closest(above -> above.tag().equals("a") && above.hasAttribute("href"));
        if (link == null) {
            return null;
        }
        String address = link.attribute("href");
        boolean isFile =
                address.startsWith("VAADIN/") || address.contains("/VAADIN/dynamic/") || link.hasAttribute("download");
        return isFile && !address.isEmpty() && !address.matches("(?s)(data|blob):.*") ? link : null;
    }

    static void download(Tab tab, Node target, String expected) {
        Node link = target.closest(node -> node.tag().equals("a") && node.hasAttribute("href"));
        Ui ui = tab.ui();
        byte[] file = tab.download(() -> {
            if (link == null) {
                Clicks.click(tab, target);
            } else {
                Clicks.bubble(ui, target);
                ui.offerFile(ui.location().resolve(link.attribute("href")));
            }
        });
        if (file == null) {
            throw new VaadinFailure(
                    FailureKind.EXPECTATION, "the click on " + Outline.describe(target) + " brought no file");
        }
        if (file.length == 0) {
            throw new VaadinFailure(FailureKind.EXPECTATION, "the file is empty");
        }
        if (!expected.isEmpty() && !new String(file, StandardCharsets.UTF_8).contains(expected)) {
            throw new VaadinFailure(
                    FailureKind.EXPECTATION,
                    "the file does not contain " + Outline.quote(expected) + "; it is " + Replies.describe(file));
        }
    }
}
