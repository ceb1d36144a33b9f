package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Memo;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;

/** What a person reads on and beside a component. All text comes with its white space normalised. */
public final class Words {
    private static final List<String> TITLES = List.of("headerTitle", "header", "label");
    private static final Memo<String> HTML_TEXT = new Memo<>(Words::textOf);

    private Words() {}

    /** What a person would call the component: its label, title or caption. Empty when it has none. */
    public static String name(Node node) {
        Kind kind = Kind.of(node);
        String name = kind == null ? ownText(node) : name(node, kind);
        return name.isEmpty() ? hint(node) : name;
    }

    private static String name(Node node, Kind kind) {
        return switch (kind) {
            case RADIO, CHECKBOX, COMBOBOX, SELECT, LISTBOX, GROUP, FIELD ->
                first(label(node), node.setting("placeholder"));
            case DIALOG -> title(node);
            case DETAILS -> slotText(node, "summary");
            case CELL -> node.attribute(Grid.HEADER);
            case IMAGE -> tidy(node.setting("alt"));
            case GRID, LOGIN, ROW, UPLOAD -> "";
            case MENUITEM, TAB, BUTTON, LINK, NOTIFICATION, HEADING -> caption(node);
        };
    }

    /** The name of something that shows only an icon. */
    static String hint(Node node) {
        String tooltip = "";
        for (Node child : node.children()) {
            if (child.tag().equals("vaadin-tooltip")) {
                tooltip = child.setting("text");
                break;
            }
        }
        return first(node.setting("aria-label"), node.setting("accessibleName"), node.setting("title"), tooltip);
    }

    public static String label(Node node) {
        String own = first(node.setting("label"), slotText(node, "label"));
        if (!own.isEmpty() || !Kind.FIELD.includes(node)) {
            return own;
        }
        String id = node.attribute("id");
        Node item = node.closest(above -> above.tag().equals("vaadin-form-item"));
        Node root = node.closest(above -> above.parent() == null);
        if (item != null || root == null || id.isEmpty()) {
            return item == null ? "" : slotText(item, "label");
        }
        return root.descendants(other -> other.setting("for").equals(id)).stream()
                .map(Words::text)
                .findFirst()
                .orElse("");
    }

    /** All the text shown in a node. Values of fields count only when read-only: the rest is the user's own typing. */
    public static String text(Node node) {
        return gather(node, false);
    }

    /** The text without icons, badges and nested menu entries. */
    public static String caption(Node node) {
        return first(node.setting("label"), gather(node, true));
    }

    /** The text that stands directly in an element, and not in its child elements. */
    public static String ownText(Node node) {
        StringBuilder text = new StringBuilder(inlineText(node));
        node.children().forEach(child -> text.append(child.text()));
        return tidy(text.toString());
    }

    /** The icons of a node and its children, such as {@code vaadin:trash}. One drawn from a file has the file's name. */
    public static List<String> icons(Node node) {
        return Stream.concat(Stream.of(node), node.children().stream())
                .map(each -> first(each.setting("icon"), each.tag().equals("vaadin-icon") ? iconFile(each) : ""))
                .filter(icon -> !icon.isEmpty())
                .toList();
    }

    private static String iconFile(Node icon) {
        String source = icon.setting("src");
        return source.startsWith("data:") ? "" : source.replaceFirst(".*/", "").replaceFirst("\\.svg.*", "");
    }

    /** What a field shows, with several choices joined by a comma; the text of anything else. */
    public static String value(Node node) {
        if (Kind.CHECKBOX.includes(node) || Kind.RADIO.includes(node)) {
            return Boolean.toString(isChecked(node));
        }
        if (Kind.COMBOBOX.includes(node) || Options.areChildren(node)) {
            return first(String.join(", ", chosen(node)), node.setting("_inputElementValue"));
        }
        JsonNode value = node.property("value");
        if (!Kind.FIELD.includes(node)) {
            return text(node);
        }
        return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : node.setting("value");
    }

    /** The labels of what is chosen in a combo box, select, list box or group. */
    public static List<String> chosen(Node field) {
        if (Options.areChildren(field)) {
            return Options.chosen(field).stream().map(Options::label).toList();
        }
        List<JsonNode> items = new ArrayList<>(List.of(field.property("selectedItem")));
        field.property("selectedItems").forEach(items::add);
        return items.stream()
                .filter(JsonNode::isObject)
                .map(item -> tidy(item.path("label").asText("")))
                .toList();
    }

    public static boolean isChecked(Node node) {
        Node group = node.closest(Kind.GROUP::includes);
        return group == null ? node.flag("checked") : Options.chosen(group).contains(node);
    }

    /** Collapses white space, no-break spaces included. */
    public static String tidy(String text) {
        return isTidy(text) ? text : StringUtils.normalizeSpace(text.replace('\u00a0', ' '));
    }

    /** Most text is, and is then not copied. */
    private static boolean isTidy(String text) {
        char before = ' ';
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next < ' ' || next > '~' || (next == ' ' && before == ' ')) {
                return false;
            }
            before = next;
        }
        return before != ' ' || text.isEmpty();
    }

    private static String title(Node dialog) {
        String title = first(dialog.setting("headerTitle"), dialog.setting("header"), slotText(dialog, "header"));
        List<Node> headings = title.isEmpty() ? dialog.descendants(Kind.HEADING::includes) : List.of();
        return headings.isEmpty() ? title : text(headings.get(0));
    }

    private static String slotText(Node node, String slot) {
        for (Node child : node.children()) {
            if (child.attribute("slot").equals(slot)) {
                return text(child);
            }
        }
        return "";
    }

    private static String gather(Node node, boolean captionOnly) {
        StringBuilder text = new StringBuilder();
        gather(node, captionOnly, text);
        if (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
            text.setLength(text.length() - 1);
        }
        return tidy(text.toString());
    }

    private static void gather(Node node, boolean captionOnly, StringBuilder text) {
        if (node.tag().isEmpty()) {
            text.append(node.text());
            return;
        }
        for (String property : TITLES) {
            endWord(text).append(node.setting(property));
        }
        endWord(text);
        text.append(inlineText(node));
        if (node.flag("invalid")) {
            text.append(node.setting("errorMessage")).append(' ');
        }
        if (node.flag("readonly") && Kind.FIELD.includes(node) && !Ui.isSecret(node)) {
            text.append(value(node)).append(' ');
        }
        for (Node child : Kind.GRID.includes(node) ? Grid.content(node) : node.children()) {
            if (!Visibility.hidesItself(child) && !(captionOnly && isDecoration(child))) {
                gather(child, captionOnly, text);
            }
        }
        endWord(text);
    }

    private static StringBuilder endWord(StringBuilder text) {
        return text.isEmpty() || text.charAt(text.length() - 1) == ' ' ? text : text.append(' ');
    }

    private static boolean isDecoration(Node node) {
        return List.of("prefix", "suffix", "children").contains(node.attribute("slot"))
                || node.attribute("aria-hidden").equals("true");
    }

    private static String inlineText(Node node) {
        String html = node.property("innerHTML").asText("");
        if (!html.isEmpty()) {
            return html.length() < 1000 ? HTML_TEXT.of(html) : textOf(html);
        }
        if (Kind.NOTIFICATION.includes(node)) {
            return node.setting("text");
        }
        return node.setting(Kind.DIALOG.includes(node) ? "message" : "textContent");
    }

    private static String textOf(String html) {
        return Jsoup.parseBodyFragment(html).text();
    }

    private static String first(String... candidates) {
        for (String candidate : candidates) {
            if (!candidate.isBlank()) {
                return tidy(candidate);
            }
        }
        return "";
    }
}
