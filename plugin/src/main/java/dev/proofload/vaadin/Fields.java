package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Options;
import dev.proofload.vaadin.screen.Outline;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Queues what a browser sends when a field's value changes. */
final class Fields {
    private record Format(String example, Pattern pattern) {}

    private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
    private static final String TIME = "\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?";

    /** The browser translates what is typed into these; the server would take anything else as empty. */
    private static final Map<String, Format> FORMATS = Map.of(
            "vaadin-date-picker", new Format("2030-12-31", Pattern.compile(DATE)),
            "vaadin-time-picker", new Format("13:30", Pattern.compile(TIME)),
            "vaadin-date-time-picker", new Format("2030-12-31T13:30", Pattern.compile(DATE + "T" + TIME)));

    private Fields() {}

    static void type(Ui ui, Node field, String text) {
        requireWritable(field);
        if (Kind.COMBOBOX.includes(field)
                && field.flag("allowCustomValue")
                && ui.fire(field, "custom-value-set", Replies.object().put("event.detail", text))) {
            return;
        }
        if (field.tag().equals("vaadin-message-input")) {
            throw Clicks.wrongTarget(field, "keeps its text until it is sent; use send-message");
        }
        if (Kind.of(field) != Kind.FIELD) {
            throw Clicks.wrongTarget(field, "cannot be typed into; for a list use choose, for a checkbox use check");
        }
        if (field.tag().equals("jmix-value-picker") && !field.flag("allowCustomValue")) {
            throw Clicks.wrongTarget(field, "ignores typing; click one of its buttons, such as #entity_lookup");
        }
        Format format = FORMATS.get(field.tag());
        if (format != null && !text.isEmpty() && !format.pattern().matcher(text).matches()) {
            throw Clicks.wrongTarget(field, "takes a value like " + format.example() + ", not " + Outline.quote(text));
        }
        commit(ui, field, "value", TextNode.valueOf(text));
        if (!"blur".equals(ui.committingEvent(field, "value"))) {
            ui.fire(field, "blur");
        }
    }

    static void sendMessage(Ui ui, Node input, String text) {
        if (!ui.fire(input, "submit", Replies.object().put("event.detail.value", text))) {
            throw Clicks.wrongTarget(input, "is not a message input that the server listens to");
        }
    }

    static void setChecked(Ui ui, Node box, boolean checked) {
        if (!Clicks.isToggle(box) || (Kind.RADIO.includes(box) && !checked)) {
            throw Clicks.wrongTarget(box, "is not a checkbox");
        }
        requireWritable(box);
        if (Words.isChecked(box) == checked) {
            return;
        }
        Node group = box.closest(Kind.GROUP::includes);
        if (group == null) {
            commit(ui, box, "checked", BooleanNode.valueOf(checked));
        } else {
            setChosen(ui, group, box, checked);
        }
    }

    /** Changes one option of a select, list box or group; where several can be chosen, the others stay. */
    static void setChosen(Ui ui, Node field, Node option, boolean chosen) {
        requireWritable(field);
        if (Visibility.isDisabled(option)) {
            throw new VaadinFailure(
                    FailureKind.DISABLED, "the option " + Outline.quote(Options.label(option)) + " is disabled");
        }
        List<Node> after = new ArrayList<>(Options.allowsSeveral(field) ? Options.chosen(field) : List.of());
        after.remove(option);
        if (chosen) {
            after.add(option);
        }
        keepChosen(ui, field, after);
    }

    /** Leaves exactly these options chosen. */
    static void keepChosen(Ui ui, Node field, List<Node> chosen) {
        boolean byPosition = Kind.LISTBOX.includes(field);
        List<Node> options = Options.of(field);
        ArrayNode choices = Replies.array();
        for (Node option : chosen) {
            choices.add(
                    byPosition ? IntNode.valueOf(options.indexOf(option)) : TextNode.valueOf(option.setting("value")));
        }
        JsonNode none = byPosition ? IntNode.valueOf(-1) : TextNode.valueOf("");
        JsonNode one = choices.isEmpty() ? none : choices.path(0);
        commit(ui, field, Options.property(field), Options.allowsSeveral(field) ? choices : one);
    }

    static void commit(Ui ui, Node field, String property, JsonNode value) {
        if (!ui.commit(field, property, value)) {
            throw Clicks.wrongTarget(field, "does not send its " + property + " to the server");
        }
    }

    static void requireWritable(Node field) {
        if (field.flag("readonly")) {
            throw new VaadinFailure(FailureKind.READ_ONLY, Outline.describe(field) + " is read-only");
        }
    }
}
