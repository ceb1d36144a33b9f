package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * What a screen showed at one moment, in words that a plan may expect.
 *
 * @param landmarks locators of its dialogs, and then of its named fields and buttons
 * @param cells the texts in the loaded rows of its grids
 * @param values the value of each field, by node
 */
record Snapshot(
        Optional<String> route, String text, Set<String> landmarks, Set<String> cells, Map<Node, String> values) {
    static final Snapshot NONE = new Snapshot(Optional.empty(), "", Set.of(), Set.of(), Map.of());

    static Snapshot of(Ui ui, Wording wording) {
        Node root = ui.tree().root();
        Locators locators = new Locators(ui, wording.steady());
        Set<String> dialogs = new LinkedHashSet<>();
        Set<String> controls = new LinkedHashSet<>();
        Set<String> cells = new HashSet<>();
        Map<Node, String> values = new LinkedHashMap<>();
        for (Node node : root.descendants(each -> Kind.of(each) != null && Visibility.isShown(each))) {
            if (Kind.GRID.includes(node)) {
                locators.rows(node).forEach(row -> row.children().forEach(cell -> cells.add(Words.text(cell))));
            } else if (Kind.DIALOG.includes(node)) {
                dialogs.add(named(node, wording).orElse(Kind.DIALOG.word()));
            } else if (isLasting(node) && (Kind.FIELD.includes(node) || Kind.BUTTON.includes(node))) {
                named(node, wording).ifPresent(controls::add);
                if (Kind.FIELD.includes(node) && !Ui.isSecret(node)) {
                    values.put(node, Words.value(node));
                }
            }
        }
        dialogs.addAll(controls);
        return new Snapshot(Optional.of(ui.location().route()), Words.text(root), dialogs, cells, values);
    }

    /** The route without the record that it may name. */
    Optional<String> view() {
        return route.map(whole -> StringUtils.substringBefore(whole, "/"));
    }

    /** Rows follow the data, and notifications the clock. */
    static boolean isLasting(Node node) {
        return node.closest(above -> Kind.GRID.includes(above) || Kind.NOTIFICATION.includes(above)) == null;
    }

    private static Optional<String> named(Node node, Wording wording) {
        String name = Words.name(node);
        String part = wording.steady().part(name);
        Filter filter = part.equals(name) ? Filter.name(name) : Filter.containing(part);
        return part.isEmpty()
                ? Optional.empty()
                : Optional.of(wording.locator(new Locator(List.of(new Part(Kind.of(node), List.of(filter), null)))));
    }
}
