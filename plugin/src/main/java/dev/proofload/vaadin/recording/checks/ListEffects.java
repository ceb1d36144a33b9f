package dev.proofload.vaadin.recording.checks;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.Finder;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An entry that came into a list of plain components, or left it. Others may read the same, so it is counted. */
final class ListEffects {
    private static final int MOST_COUNTED = 30;

    private final Wording wording;
    private final Map<Locator, List<Node>> before = new LinkedHashMap<>();
    private final Map<Locator, Long> outside = new LinkedHashMap<>();

    ListEffects(Wording wording) {
        this.wording = wording;
    }

    /** Counts what shows a typed text, and then the buttons. */
    void start(Draft draft, Ui ui) {
        before.clear();
        outside.clear();
        if (!draft.is(Action.CLICK, Action.PRESS, Action.CONTEXT_MENU)) {
            return;
        }
        List<Part> parts = new ArrayList<>();
        wording.entered().stream()
                .filter(wording.stable()::wasTyped)
                .forEach(text -> parts.add(new Part(null, List.of(Filter.name(text)), null)));
        for (Node button :
                ui.tree().root().descendants(node -> Kind.BUTTON.includes(node) && Snapshot.isLasting(node))) {
            String name = Words.name(button);
            (name.isEmpty()
                            ? Words.icons(button).stream()
                                    .findFirst()
                                    .map(icon -> new Filter(Locator.Criterion.ICON, "", false, icon))
                            : Optional.of(Filter.name(name))
                                    .filter(filter -> wording.stable().is(name)))
                    .ifPresent(filter -> parts.add(new Part(Kind.BUTTON, List.of(filter), null)));
        }
        parts.stream()
                .distinct()
                .limit(MOST_COUNTED)
                .map(part -> new Locator(List.of(part)))
                .forEach(locator -> before.put(locator, Finder.amongLoaded(ui).counted(locator)));
        before.forEach((locator, nodes) -> outside.put(locator, outsideDialogs(nodes)));
    }

    /** A filter changes counts too, by as much as the data has it, so the change must be one that the step itself explains. */
    Optional<Step> end(Draft cause, Ui ui) {
        Node root = ui.tree().root();
        for (Map.Entry<Locator, List<Node>> counted : before.entrySet()) {
            List<Node> was = counted.getValue();
            List<Node> is = Finder.amongLoaded(ui).counted(counted.getKey());
            long change = outsideDialogs(is) - outside.getOrDefault(counted.getKey(), 0L);
            boolean typed = counted.getKey().last().kind() == null;
            boolean inEntry = cause.node != null && !cause.node.isWithin(root);
            boolean left = change == -1 && inEntry && (typed || (!is.isEmpty() && was.contains(cause.node)));
            boolean came = change == 1 && !was.isEmpty() && is.containsAll(was);
            if (left || came) {
                int total = is.size() - was.size();
                return Optional.of(new Step(
                                Action.EXPECT_COUNT, wording.locator(counted.getKey()), (total > 0 ? "+" : "") + total))
                        .filter(check -> total != 0);
            }
        }
        return Optional.empty();
    }

    private static long outsideDialogs(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> node.closest(Kind.DIALOG::includes) == null)
                .count();
    }
}
