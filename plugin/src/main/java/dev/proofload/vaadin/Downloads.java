package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Outline;
import java.nio.charset.StandardCharsets;

/** Fetches the file behind a link, or the one that a click makes the page ask for. */
final class Downloads {
    private Downloads() {}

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
