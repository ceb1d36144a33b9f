package dev.proofload.vaadin;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.stream.Collectors;

/** The errors that Vaadin and Jmix show as an ordinary part of the page. */
final class ErrorViews {
    private static final String JMIX_CLASS = "jmix-exception-dialog-window";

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
        if (Kind.DIALOG.includes(node) && Visibility.isShown(node) && isOfJmix(node)) {
            String message =
                    node.descendants(each -> each.classes().contains(JMIX_CLASS + "-message-textarea")).stream()
                            .map(each -> " " + Outline.quote(each.setting("value")))
                            .collect(Collectors.joining());
            throw new VaadinFailure(
                    FailureKind.APP_ERROR,
                    "the app reports an exception: " + Outline.quote(Words.text(node)) + message);
        }
    }

    /** Its title follows the language, and its content's class does not. */
    private static boolean isOfJmix(Node dialog) {
        return Words.name(dialog).equals("Unexpected error")
                || dialog.children().stream().anyMatch(child -> child.classes().contains(JMIX_CLASS + "-content"));
    }

    private static VaadinFailure shown(FailureKind kind, String problem, Node node) {
        return new VaadinFailure(kind, problem + ": " + Outline.quote(Words.text(node)));
    }
}
