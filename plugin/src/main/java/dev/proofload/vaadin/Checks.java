package dev.proofload.vaadin;

import dev.proofload.vaadin.checks.Wildcards;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Location;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Expectations about the screen. Each returns quietly or throws. */
final class Checks {
    private final Tab tab;
    private final Finder finder;

    Checks(Tab tab, Finder finder) {
        this.tab = tab;
        this.finder = finder;
    }

    void shown(Locator target) {
        if (finder.all(target).isEmpty()) {
            finder.one(target, node -> true); // Says why: hidden, or no match and what is near.
        }
    }

    void absent(Locator target) {
        List<Node> found = finder.all(target);
        require(found.isEmpty(), () -> "still shown: " + Outline.list(found));
    }

    void text(@Nullable Locator scope, String text, boolean whole) {
        Node within = scope == null ? tab.ui().tree().root() : finder.one(scope, node -> true);
        require(
                (!whole && Filter.containing(text).accepts(Words.text(within)))
                        || ((whole || text.contains("*")) && hasElement(within, Wildcards.whole(text))),
                () -> "the text " + Outline.quote(text) + " is not shown"
                        + (scope == null ? "" : "; found " + Outline.quote(Words.text(within))));
    }

    private static boolean hasElement(Node within, Predicate<String> text) {
        return !within.descendants(node ->
                                !node.tag().isEmpty() && text.test(Words.ownText(node)) && Visibility.isShown(node))
                        .isEmpty()
                || text.test(Words.text(within));
    }

    void notification(String text, boolean whole, List<String> recent) {
        require(
                (!whole && recent.stream().anyMatch(Filter.containing(text)::accepts))
                        || recent.stream().anyMatch(Wildcards.whole(text)),
                () -> "no notification with " + Outline.quote(text) + " came after the last action; found "
                        + (recent.isEmpty()
                                ? "none"
                                : recent.stream().map(Outline::quote).collect(Collectors.joining(", "))));
    }

    void route(String expected) {
        Location location = tab.ui().location();
        String actual =
                StringUtils.strip(location.route(), "/") + (expected.contains("?") ? "?" + location.query() : "");
        String pattern = Arrays.stream(StringUtils.strip(expected.strip(), "/").split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("[^/]+"));
        require(
                actual.matches(pattern),
                () -> "expected the route " + Outline.quote(expected) + ", but it is " + Outline.quote(actual));
    }

    void value(Locator target, String expected) {
        Node node = finder.one(target, Kind.FIELD::includes);
        require(
                Words.tidy(Words.value(node)).equals(Words.tidy(expected)),
                () -> "expected " + (Ui.isSecret(node) ? Ui.MASK : Outline.quote(expected)) + ", but it shows "
                        + Outline.shownValue(node));
    }

    /**
     * Runs a submission, and fails if the form stays in front with invalid fields. A field that was invalid before
     * counts only if nothing but a notification came, since other buttons of a half-filled form have work to do.
     */
    void submit(@Nullable Node button, Runnable submission) {
        Ui ui = tab.ui();
        Node root = ui.tree().root();
        List<Node> fields = root.descendants(Kind.FIELD::includes);
        List<Node> invalidBefore = fields.stream().filter(Checks::isInvalid).toList();
        List<Node> before = invalidBefore.isEmpty() ? List.of() : elements(root);
        submission.run();
        tab.settle();
        if (!tab.ui().equals(ui) || fields.stream().noneMatch(Checks::isInvalid)) {
            return;
        }
        Visibility visibility = new Visibility(root);
        if (button != null && !(button.isWithin(root) && visibility.isReachable(button))) {
            return;
        }
        List<Node> invalid = fields.stream()
                .filter(field -> isInvalid(field) && field.isWithin(root) && visibility.isReachable(field))
                .toList();
        if (!invalid.isEmpty() && (!invalidBefore.containsAll(invalid) || before.equals(elements(root)))) {
            throw new VaadinFailure(
                    FailureKind.INVALID_FIELDS,
                    "fields are invalid: "
                            + invalid.stream()
                                    .map(field -> Outline.describe(field) + " says "
                                            + Outline.quote(field.setting("errorMessage")))
                                    .collect(Collectors.joining(", ")));
        }
    }

    private static List<Node> elements(Node root) {
        return root.descendants(node -> !node.tag().isEmpty() && node.closest(Kind.NOTIFICATION::includes) == null);
    }

    private static boolean isInvalid(Node field) {
        return field.flag("invalid");
    }

    private static void require(boolean holds, Supplier<String> problem) {
        if (!holds) {
            throw new VaadinFailure(FailureKind.EXPECTATION, problem.get());
        }
    }
}
