package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Dragging;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locators;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the events of dragging and dropping, for components and for a grid's rows. */
final class DragGestures {
    private final Drafts drafts;
    private final Locators locators;
    private final RowGestures rows;
    private boolean dragging;

    DragGestures(Drafts drafts, Locators locators, RowGestures rows) {
        this.drafts = drafts;
        this.locators = locators;
        this.rows = rows;
    }

    /** False for any other event, and for the drop of something from outside the page. */
    boolean read(Node node, String event, JsonNode data) {
        if (event.equals("dragstart") && node.setting("draggable").equals("true")) {
            dragging = drafts.add(Action.DRAG, named(node, part -> !part.hasAttribute("draggable")), locators, "")
                    .isPresent();
        } else if (event.equals("grid-dragstart")) {
            dragging = rows.row(
                            node, data.at("/event.detail/draggedItems/0/key").asText())
                    .flatMap(row -> drafts.add(Action.DRAG, row, locators, ""))
                    .isPresent();
        } else if (dragging && event.matches("(grid-)?(drop|dragend)")) {
            dragging = false;
            end(node, event, data);
        } else {
            return event.endsWith("dragend")
                    && drafts.last(last -> last.is(Action.DROP)).isPresent();
        }
        return true;
    }

    private void end(Node node, String event, JsonNode data) {
        String key = data.at("/event.detail.dropTargetItem/key").asText("");
        String location = data.path("event.detail.dropLocation").asText("");
        if (event.endsWith("dragend")) {
            drafts.add(new Draft(Action.DROP, "", "", ""));
        } else if (key.isEmpty()) {
            // What can be dragged may be elsewhere next time.
            Predicate<Node> stays = part -> node.equals(Dragging.receiver(part))
                    && part.closest(above -> !above.equals(node)
                                    && above.isWithin(node)
                                    && !above.setting("draggable").isEmpty())
                            == null;
            drafts.add(Action.DROP, named(node, stays), locators, "");
        } else {
            rows.row(node, key)
                    .ifPresent(
                            row -> drafts.add(Action.DROP, row, locators, location.equals("on-top") ? "" : location));
        }
    }

    /** A card or a lane seldom has a name, but its title has. */
    private Node named(Node node, Predicate<Node> standsForIt) {
        Stream<Node> parts = Kind.GRID.includes(node)
                ? Stream.empty()
                : node.descendants(standsForIt.and(part -> !part.tag().isEmpty())).stream()
                        .limit(10);
        return Stream.concat(Stream.of(node), parts)
                .filter(part -> locators.of(part)
                        .filter(found -> !Locators.countsPlaces(found))
                        .isPresent())
                .findFirst()
                .orElse(node);
    }
}
