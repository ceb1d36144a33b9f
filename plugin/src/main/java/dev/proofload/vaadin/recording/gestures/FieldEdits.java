package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.Secrets;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.recording.steps.Redaction;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.ClientReports;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locators;
import dev.proofload.vaadin.screen.Options;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the properties that a browser syncs: which are a person's edits, and which it reports by itself. */
final class FieldEdits {
    private static final Pattern COUNT_AFTER_LABEL = Pattern.compile("(.*\\S) ?[(\\[]\\d+[)\\]]");

    private final Drafts drafts;
    private final Wording wording;
    private final Locators locators;

    FieldEdits(Drafts drafts, Wording wording, Locators locators) {
        this.drafts = drafts;
        this.wording = wording;
        this.locators = locators;
    }

    /** {@code justDrawn} says that the component has only just appeared, which is when it reports its defaults. */
    void sync(Node node, String property, JsonNode value, boolean justDrawn) {
        JsonNode old = node.property(property);
        boolean isDefault = old.isMissingNode() && justDrawn && !Gestures.isStock(node);
        if (!isDefault && !ClientReports.saysNothingNew(node, property, value)) {
            edit(node, property, old, value).ifPresent(edit -> {
                drafts.endStep(); // Its effects must not include this edit.
                node.assume(property, value);
                edit.run();
            });
        }
    }

    /** What to draft once the property has changed; nothing if no person changed it. */
    private Optional<Runnable> edit(Node node, String property, JsonNode old, JsonNode value) {
        if (Options.areChildren(node) && property.equals(Options.property(node))) {
            List<Node> before = Options.chosen(node);
            return Optional.of(() -> chooseChildren(node, before));
        } else if (Kind.COMBOBOX.includes(node) && property.matches("value|selectedItems")) {
            return Optional.of(() -> chooseItems(node, property, old, value));
        } else if (property.equals("checked") && Kind.CHECKBOX.includes(node)) {
            return Optional.of(() -> drafts.add(value.asBoolean() ? Action.CHECK : Action.UNCHECK, node, locators, ""));
        } else if (property.equals("value") && Kind.of(node) == Kind.FIELD) {
            return Optional.of(() -> type(node, value.asText("")));
        } else if (property.equals("selected") && node.tag().equals("vaadin-tabs")) {
            return Optional.of(() -> clickChild(node.descendants(Kind.TAB::includes), value));
        } else if (property.equals("opened") && node.tag().equals("vaadin-accordion")) {
            return Optional.of(
                    () -> clickChild(node.descendants(Kind.DETAILS::includes), value.isNull() ? old : value));
        } else if (property.equals("opened") && node.tag().equals("vaadin-details")) {
            return Optional.of(() -> drafts.add(Action.CLICK, node, locators, ""));
        }
        return Gestures.isStock(node)
                ? Optional.empty()
                : Optional.of(() -> {
                    drafts.withdraw(last -> last.is(Action.SET_PROPERTY)
                            && node.equals(last.node)
                            && last.value.startsWith(property + "="));
                    drafts.add(Action.SET_PROPERTY, node, locators, property + "=" + redacted(property, value));
                });
    }

    private String redacted(String property, JsonNode value) {
        String name = TextNode.valueOf(property) + ":";
        return StringUtils.removeStart(new Redaction(wording, Set.of()).json(name + value), name);
    }

    /** Keystrokes that reach the server one by one make one step. */
    void type(Node field, String text) {
        if (drafts.withdraw(last -> last.is(Action.TYPE) && field.equals(last.node))) {
            wording.forgetLastEntered();
        }
        String label = Words.name(field).replaceAll("\\W", "");
        String value;
        if (Ui.isSecret(field)) {
            value = wording.secret(text, PlanText.expression("__P(typedPassword,${password})"));
        } else {
            value = Secrets.isSecretName(label)
                    ? wording.secret(text, PlanText.parameter(StringUtils.uncapitalize(label)))
                    : wording.typed(text);
        }
        drafts.add(Action.TYPE, field, locators, value);
    }

    private void clickChild(List<Node> children, JsonNode index) {
        if (index.isNumber() && index.asInt() >= 0 && index.asInt() < children.size()) {
            Node child = children.get(index.asInt());
            drafts.withdraw(last -> last.is(Action.CLICK) && child.equals(last.node) && Kind.TAB.includes(child));
            drafts.add(Action.CLICK, child, locators, "");
        }
    }

    private void chooseChildren(Node field, List<Node> before) {
        List<Node> options = Options.of(field);
        List<String> labels = options.stream().map(Options::label).toList();
        List<Node> after = Options.chosen(field);
        after.stream()
                .filter(option -> !before.contains(option))
                .forEach(option -> choose(field, labels, options.indexOf(option), 0));
        if (Options.allowsSeveral(field)) {
            before.stream()
                    .filter(option -> !after.contains(option))
                    .forEach(option -> unchoose(field, Options.label(option)));
        } else if (after.isEmpty() && !before.isEmpty()) {
            unchoose(field, "");
        }
    }

    private void chooseItems(Node field, String property, JsonNode old, JsonNode value) {
        if (property.equals("value") && value.asText("").isEmpty()) {
            field.assume("selectedItem", Replies.object());
            unchoose(field, "");
        } else if (property.equals("value")) {
            chooseItem(field, value.asText()).ifPresent(item -> field.assume("selectedItem", item));
        } else if (property.equals("selectedItems")) {
            List<String> keysBefore = old.findValuesAsText("key");
            List<String> keys = value.findValuesAsText("key");
            for (JsonNode item : old) {
                if (!keys.contains(item.path("key").asText())) {
                    unchoose(field, item.path("label").asText());
                }
            }
            keys.stream().filter(key -> !keysBefore.contains(key)).forEach(key -> chooseItem(field, key));
        }
    }

    private Optional<JsonNode> chooseItem(Node field, String key) {
        List<JsonNode> items = List.copyOf(field.items().loaded().values());
        Optional<JsonNode> chosen = items.stream()
                .filter(item -> item.path("key").asText().equals(key))
                .findFirst();
        if (chosen.isPresent()) {
            List<String> labels = items.stream()
                    .map(item -> Words.tidy(item.path("label").asText()))
                    .toList();
            choose(
                    field,
                    labels,
                    items.indexOf(chosen.get()),
                    field.items().loaded().firstKey());
        } else if (!field.flag("allowCustomValue")) {
            drafts.note(
                    "Left out: a choice in " + Outline.describe(field) + " whose label the recording does not hold.");
        }
        return chosen;
    }

    private void choose(Node field, List<String> labels, int index, int firstIndex) {
        String label = labels.get(index);
        Matcher counted = COUNT_AFTER_LABEL.matcher(label);
        if (counted.matches()
                && labels.stream()
                                .filter(Filter.containing(counted.group(1))::accepts)
                                .count()
                        == 1) {
            drafts.add(Action.CHOOSE_CONTAINING, field, locators, wording.shown(counted.group(1)));
        } else if (label.isEmpty()
                || wording.mentionsToday(label)
                || labels.stream().filter(Filter.name(label)::accepts).count() > 1) {
            drafts.add(Action.CHOOSE_NTH, field, locators, Integer.toString(firstIndex + index + 1));
            drafts.note(Outline.describe(field)
                    + " is chosen by position, since its label is empty, repeated or today's date.");
        } else {
            wording.entered(label);
            drafts.add(Action.CHOOSE, field, locators, wording.personal(label).orElse(wording.shown(label)));
        }
    }

    private void unchoose(Node field, String label) {
        drafts.add(Action.UNCHOOSE, field, locators, wording.shown(label));
    }
}
