package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Node;
import java.util.ArrayList;
import java.util.List;

/** The choices of components that hold them as child nodes: selects, list boxes, and radio and checkbox groups. */
public final class Options {
    private Options() {}

    public static boolean areChildren(Node field) {
        return Kind.SELECT.includes(field) || Kind.LISTBOX.includes(field) || Kind.GROUP.includes(field);
    }

    public static List<Node> of(Node field) {
        return field.descendants(Options::isOption);
    }

    public static boolean isOption(Node node) {
        return switch (node.tag()) {
            case "vaadin-select-item", "vaadin-item", "vaadin-radio-button", "vaadin-checkbox" -> true;
            default -> false;
        };
    }

    public static String label(Node option) {
        return Words.caption(option);
    }

    public static boolean allowsSeveral(Node field) {
        return field.tag().equals("vaadin-checkbox-group") || field.flag("multiple");
    }

    /** The property that holds the choice: positions for a list box, keys for the others. */
    public static String property(Node field) {
        if (!Kind.LISTBOX.includes(field)) {
            return "value";
        }
        return allowsSeveral(field) ? "selectedValues" : "selected";
    }

    public static List<Node> chosen(Node field) {
        JsonNode value = field.property(property(field));
        List<Node> options = of(field);
        List<Node> chosen = new ArrayList<>();
        for (JsonNode choice : value.isArray() ? value : List.of(value)) {
            for (int i = 0; i < options.size(); i++) {
                Node option = options.get(i);
                if (Kind.LISTBOX.includes(field)
                        ? choice.asInt(-1) == i
                        : choice.isValueNode() && choice.asText().equals(option.setting("value"))) {
                    chosen.add(option);
                }
            }
        }
        return chosen;
    }
}
