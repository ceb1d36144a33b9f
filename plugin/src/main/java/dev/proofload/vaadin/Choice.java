package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Tab;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Nearest;
import dev.proofload.vaadin.screen.Options;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Pager;
import dev.proofload.vaadin.screen.Position;
import dev.proofload.vaadin.screen.Words;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** One choice in a combo box, select, list box or group. Each way of choosing returns the label chosen. */
final class Choice {
    private final Tab tab;
    private final Node field;

    Choice(Tab tab, Node field) {
        if (!isOffered(field)) {
            throw Clicks.wrongTarget(field, "has no options to choose from");
        }
        Fields.requireWritable(field);
        this.tab = tab;
        this.field = field;
    }

    static boolean isOffered(Node node) {
        return Kind.COMBOBOX.includes(node) || Options.areChildren(node);
    }

    String byLabel(Filter label) {
        if (Options.areChildren(field)) {
            List<Node> options = Options.of(field);
            List<Node> found = options.stream()
                    .filter(option -> label.accepts(Options.label(option)))
                    .toList();
            return take(only(found, label, options.stream().map(Options::label).toList()));
        }
        Predicate<JsonNode> test = item -> label.accepts(labelOf(item));
        Pager unfiltered = open();
        List<String> offered =
                unfiltered.loaded(item -> true).stream().map(Choice::labelOf).toList();
        List<JsonNode> found = unfiltered.loaded(test);
        if (found.isEmpty() && offered.size() < field.items().size()) {
            Pager typed = new Pager(tab, field, label.value());
            typed.fetchPageOf(0);
            found = typed.firstPageWith(test);
            if (found.isEmpty()) {
                // An app's filter need not match a whole label, so a person would clear it and scroll.
                unfiltered.fetchPageOf(0);
                found = unfiltered.firstPageWith(test);
            }
        }
        return take(only(found, label, offered));
    }

    /** With an empty label, takes back all that is chosen. */
    void takeBack(String label) {
        Ui ui = tab.ui();
        Predicate<String> goes = label.isBlank() ? any -> true : Filter.name(label)::accepts;
        List<String> chosen = Words.chosen(field);
        if (!label.isBlank() && chosen.stream().noneMatch(goes)) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH, Outline.quote(label) + " is not chosen" + Nearest.among(label, chosen));
        }
        if (Options.areChildren(field)) {
            Fields.keepChosen(
                    ui,
                    field,
                    Options.chosen(field).stream()
                            .filter(option -> !goes.test(Options.label(option)))
                            .toList());
        } else if (takesSeveral()) {
            ArrayNode kept = Replies.array();
            for (JsonNode item : field.property("selectedItems")) {
                if (!goes.test(labelOf(item))) {
                    kept.add(item);
                }
            }
            Fields.commit(ui, field, "selectedItems", kept);
        } else {
            Fields.commit(ui, field, "value", TextNode.valueOf(""));
            field.assume("selectedItem", NullNode.getInstance());
            field.assume("_inputElementValue", NullNode.getInstance());
        }
    }

    String at(Position position, RandomGenerator random) {
        if (Options.areChildren(field)) {
            List<Node> options = Options.of(field);
            int index = position.among(options.size(), random);
            if (index < 0) {
                throw tooFew(position, options.size());
            }
            return take(options.get(index));
        }
        JsonNode item = open().at(position, random);
        if (item == null) {
            throw tooFew(position, field.items().size());
        }
        return take(item);
    }

    private boolean takesSeveral() {
        return field.tag().contains("multi-select");
    }

    private Pager open() {
        tab.ui().set(field, "opened", BooleanNode.TRUE);
        Pager pager = new Pager(tab, field, "");
        pager.fetchPageOf(0);
        return pager;
    }

    private String take(Node option) {
        Fields.setChosen(tab.ui(), field, option, true);
        return Options.label(option);
    }

    private String take(JsonNode item) {
        if (takesSeveral()) {
            ArrayNode chosen = Replies.array();
            for (JsonNode earlier : field.property("selectedItems")) {
                if (!earlier.path("key").equals(item.path("key"))) {
                    chosen.add(earlier);
                }
            }
            Fields.commit(tab.ui(), field, "selectedItems", chosen.add(item));
        } else {
            Fields.commit(tab.ui(), field, "value", item.path("key"));
            field.assume("selectedItem", item);
        }
        tab.ui().set(field, "opened", BooleanNode.FALSE);
        return labelOf(item);
    }

    private <T> T only(List<T> found, Filter label, List<String> offered) {
        if (found.isEmpty()) {
            throw new VaadinFailure(
                    FailureKind.NO_MATCH, "there is no option " + label + Nearest.among(label.value(), offered));
        }
        if (found.size() > 1) {
            throw new VaadinFailure(
                    FailureKind.AMBIGUOUS, found.size() + " options match " + label + "; say more, or use choose-nth");
        }
        return found.get(0);
    }

    private VaadinFailure tooFew(Position position, int count) {
        return new VaadinFailure(
                FailureKind.NO_MATCH,
                Outline.describe(field) + " has " + count + " options, so none at position " + position);
    }

    private static String labelOf(JsonNode item) {
        return Words.tidy(item.path("label").asText(""));
    }
}
