package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.ContextMenus;
import dev.proofload.vaadin.Popovers;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.screen.Grid;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the opening of context menus, and the opening and closing of popovers. */
final class PopupGestures {
    private final Ui ui;
    private final Drafts drafts;
    private final Locators locators;
    private final RowGestures rows;
    private @Nullable Node menuTarget;
    private @Nullable Draft lastToggle;

    /** The click that opened the menu, which the step for the choice makes again. */
    private @Nullable Draft openingClick;

    /** The step for a listener of the browser's own event, where {@code context-menu} cannot work out its data. */
    private Runnable beforeChoice = () -> {};

    PopupGestures(Ui ui, Drafts drafts, Locators locators, RowGestures rows) {
        this.ui = ui;
        this.drafts = drafts;
        this.locators = locators;
        this.rows = rows;
    }

    /** The target is the cell where the app may ask for the column. */
    void openMenu(Node owner, JsonNode detail, Map<Node, JsonNode> rightClicks, BiConsumer<Node, JsonNode> asRecorded) {
        drafts.endStep();
        openingClick = drafts.last(last -> ContextMenus.opensOnClick(owner)
                        && last.is(Action.CLICK)
                        && last.node != null
                        && last.node.isWithin(owner))
                .orElse(null);
        String key = detail.path("key").asText("");
        String columnId = detail.path("columnId").asText("");
        Node whole = key.isEmpty() ? owner : rows.row(owner, key).orElse(null);
        menuTarget = whole;
        beforeChoice = () -> {};
        if (whole == null) {
            return;
        }
        List<Node> candidates = new ArrayList<>(columnId.isEmpty() ? List.of(whole) : List.of());
        whole.children().stream().filter(cell -> hasColumnId(cell, columnId)).forEach(candidates::add);
        Optional<Node> exact =
                candidates.stream().filter(target -> sends(target, rightClicks)).findFirst();
        menuTarget = exact.orElse(candidates.isEmpty() ? whole : candidates.get(0));
        if (exact.isEmpty()) {
            beforeChoice = () -> rightClicks.forEach(asRecorded);
        }
    }

    private static boolean hasColumnId(Node cell, String id) {
        Node column = Grid.columnOf(cell);
        return column != null && column.attribute("id").equals(id);
    }

    private boolean sends(Node target, Map<Node, JsonNode> rightClicks) {
        return rightClicks.entrySet().stream()
                .allMatch(recorded -> ContextMenus.rightClick(ui, recorded.getKey(), target)
                        .filter(data -> data.properties().stream()
                                .allMatch(each -> each.getValue()
                                        .asText()
                                        .equals(recorded.getValue()
                                                .path(each.getKey())
                                                .asText(""))))
                        .isPresent());
    }

    /** False when the node is no item of a menu that was opened. */
    boolean choose(Node item) {
        Optional<String> path = ContextMenus.pathOf(item);
        Node target = menuTarget;
        if (path.isEmpty() || target == null) {
            return false;
        }
        drafts.withdraw(last -> last.equals(openingClick));
        beforeChoice.run();
        drafts.add(Action.CONTEXT_MENU, target, locators, path.get())
                .ifPresent(draft -> draft.subject = Words.name(item));
        return true;
    }

    /** {@code acted} says that the same message holds another step, which closes a popover by itself. */
    void togglePopover(Node popover, boolean opened, boolean acted) {
        Node target = Popovers.targetOf(ui, popover);
        Optional<Draft> click = drafts.last(last -> last.is(Action.CLICK)
                && !last.equals(lastToggle)
                && last.node != null
                && target != null
                && last.node.isWithin(target)
                && Popovers.opensOnClick(popover)
                && (opened || acted));
        if (click.isPresent()) {
            lastToggle = click.get();
        } else if (opened && target != null) {
            lastToggle = drafts.add(Popovers.opensOnClick(popover) ? Action.CLICK : Action.HOVER, target, locators, "")
                    .orElse(null);
        } else if (!opened && !acted && Visibility.isShown(popover)) {
            drafts.add(Action.CLOSE_DIALOG, popover, locators, "").ifPresent(draft -> {
                draft.target = "tag=vaadin-popover nth=last";
                draft.subject = "popover";
            });
        }
    }
}
