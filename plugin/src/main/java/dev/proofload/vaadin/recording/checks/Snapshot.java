package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.GridRows;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a screen showed at one moment, in words that a plan may expect.
 *
 * @param landmarks locators of its dialogs, and then of its named fields and buttons
 * @param disabled the landmarks that cannot be used
 * @param texts what stands in each element that is no field, button, row or notification
 * @param values the value of each field, by node
 * @param newest the highest id of a node
 */
record Snapshot(
        Optional<String> route,
        String text,
        Set<String> landmarks,
        Set<String> disabled,
        Set<String> texts,
        List<GridRows> grids,
        Map<Node, String> values,
        int newest) {
    static final Snapshot NONE =
            new Snapshot(Optional.empty(), "", Set.of(), Set.of(), Set.of(), List.of(), Map.of(), 0);

    static Snapshot of(Ui ui, Wording wording) {
        Node root = ui.tree().root();
        Set<String> dialogs = new LinkedHashSet<>();
        Set<String> controls = new LinkedHashSet<>();
        Set<String> disabled = new HashSet<>();
        Set<String> texts = new LinkedHashSet<>();
        Map<Node, String> values = new LinkedHashMap<>();
        for (Node node : root.descendants(each -> !each.tag().isEmpty() && Visibility.isShown(each))) {
            if (isLasting(node)
                    && node.closest(above -> Kind.FIELD.includes(above) || Kind.BUTTON.includes(above)) == null) {
                texts.add(Words.ownText(node));
            }
            if (Kind.DIALOG.includes(node)) {
                dialogs.add(named(node, wording).orElse(Kind.DIALOG.word()));
            } else if (isLasting(node) && (Kind.FIELD.includes(node) || Kind.BUTTON.includes(node))) {
                named(node, wording).ifPresent(controls::add);
                named(node, wording).filter(name -> Visibility.isDisabled(node)).ifPresent(disabled::add);
                if (Kind.FIELD.includes(node) && !Ui.isSecret(node)) {
                    values.put(node, Words.value(node));
                }
            }
        }
        dialogs.addAll(controls);
        int newest =
                root.descendants(node -> true).stream().mapToInt(Node::id).max().orElse(0);
        return new Snapshot(
                Optional.of(ui.location().route()),
                Words.text(root),
                dialogs,
                disabled,
                texts,
                GridRows.allShown(root),
                values,
                newest);
    }

    /** Rows follow the data, and notifications the clock. */
    static boolean isLasting(Node node) {
        return node.closest(above -> Kind.GRID.includes(above) || Kind.NOTIFICATION.includes(above)) == null;
    }

    private static Optional<String> named(Node node, Wording wording) {
        String name = Words.name(node);
        String part = wording.stable().part(name);
        Filter filter = part.equals(name) ? Filter.name(name) : Filter.containing(part);
        return part.isEmpty()
                ? Optional.empty()
                : Optional.of(wording.locator(new Locator(List.of(new Part(Kind.of(node), List.of(filter), null)))));
    }
}
