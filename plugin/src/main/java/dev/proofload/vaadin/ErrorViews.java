package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;

/** The errors that Vaadin and Jmix show as an ordinary part of the page. */
final class ErrorViews {
    private ErrorViews() {}

    static void refuse(Node node) {
        String text =
                node.tag().isEmpty() ? node.text() : node.property("innerHTML").asText("");
        if (text.contains("Could not navigate to '")) {
            throw shown(FailureKind.UNKNOWN_ROUTE, "the route is unknown or forbidden", node);
        }
        if (text.contains("There was an exception while trying to navigate to")) {
            throw shown(FailureKind.APP_ERROR, "the view failed to open", node);
        }
        if (Kind.DIALOG.includes(node)
                && Visibility.isShown(node)
                && Words.name(node).equals("Unexpected error")) {
            throw shown(FailureKind.APP_ERROR, "the app reports an exception", node);
        }
    }

    private static VaadinFailure shown(FailureKind kind, String problem, Node node) {
        return new VaadinFailure(kind, problem + ": " + Outline.quote(Words.text(node)));
    }
}
