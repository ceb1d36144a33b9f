package dev.proofload.vaadin.screen;

import dev.proofload.results.Numbers;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The screen as a short text, a component a line, each line starting like a locator. Passwords are masked. */
public final class Outline {
    private static final int MAX_LINES = 60;
    private static final int MAX_ROWS = 3;
    private static final int MAX_LISTED = 5;
    private static final int MAX_TEXT = 100;

    private final List<String> lines = new ArrayList<>();

    private final Function<Node, String> beside;

    private Outline(Function<Node, String> beside) {
        this.beside = beside;
    }

    public static String of(Ui ui) {
        return of(ui, node -> "", MAX_LINES);
    }

    /** The whole screen, with a tab and a locator that finds it after each component. */
    public static String withLocators(Ui ui, StableText stable) {
        Locators locators = new Locators(ui, stable);
        return of(ui, node -> locators.of(node).map(locator -> "\t" + locator).orElse(""), Integer.MAX_VALUE);
    }

    private static String of(Ui ui, Function<Node, String> beside, int mostLines) {
        Node root = ui.tree().root();
        Visibility visibility = new Visibility(root);
        Outline front = new Outline(beside);
        Outline behind = new Outline(beside);
        for (Node layer : root.children()) {
            (visibility.cover(layer) == null ? front : behind).add(layer, "  ");
        }
        List<String> lines = front.lines;
        if (!behind.lines.isEmpty()) {
            lines.add("Behind the dialog:");
            lines.addAll(behind.lines);
        }
        String title = ui.location().title();
        return "Screen at /" + ui.location().route() + (title.isEmpty() ? "" : " " + quote(title)) + ":\n"
                + lines.stream().limit(mostLines).collect(Collectors.joining("\n"))
                + (lines.size() > mostLines
                        ? "\n  ... and " + Numbers.counted(lines.size() - mostLines, "more line")
                        : "");
    }

    /** One component, such as {@code button "Save" #save}. */
    public static String describe(Node node) {
        if (Kind.ROW.includes(node)) {
            return "row "
                    + node.children().stream()
                            .map(cell -> quote(Words.text(cell)))
                            .collect(Collectors.joining(" "));
        }
        Kind kind = Kind.of(node);
        String name = Words.name(node);
        String id = node.setting("id");
        List<String> icons = name.isEmpty() ? Words.icons(node) : List.of();
        String words = (kind == null ? "" : kind.word())
                + (name.isEmpty() ? "" : " " + quote(name))
                + (icons.isEmpty() ? "" : " icon=" + quote(icons.get(0)))
                + (id.isEmpty() ? "" : " #" + id);
        return words.isEmpty() ? "tag=" + node.tag() : words.strip();
    }

    public static String list(List<Node> nodes) {
        return nodes.stream().limit(MAX_LISTED).map(Outline::describe).collect(Collectors.joining(", "))
                + (nodes.size() > MAX_LISTED ? ", ..." : "");
    }

    /** A field's value as it may be shown. */
    public static String shownValue(Node field) {
        String value = Words.value(field);
        return Ui.isSecret(field) && !value.isEmpty() ? Ui.MASK : quote(value);
    }

    public static String quote(String text) {
        return Locator.quote(StringUtils.abbreviate(Words.tidy(text), MAX_TEXT));
    }

    static boolean isWorthALine(Node node) {
        return Kind.of(node) != null
                || node.tag().equals("vaadin-message-input")
                || (node.listensTo("click") && node.parent() != null)
                || node.onClick() != null
                || !Words.ownText(node).isEmpty();
    }

    private void add(Node node, String indent) {
        if (node.tag().isEmpty() || Visibility.hidesItself(node)) {
            return;
        }
        Kind kind = Kind.of(node);
        if (isWorthALine(node)) {
            lines.add(indent + describe(node) + state(node) + beside.apply(node));
        }
        String inner = kind == null ? indent : indent + "  ";
        if (kind == Kind.GRID) {
            addGrid(node, inner);
            return;
        }
        for (Node child : Overlays.childrenOf(node)) {
            boolean holdsContent = kind == null || kind == Kind.DIALOG || kind == Kind.DETAILS || kind == Kind.LISTBOX;
            if (holdsContent) {
                add(child, inner);
            } else {
                addComponents(child, inner); // Plain text in here is the caption, which is already shown.
            }
        }
    }

    private void addComponents(Node node, String indent) {
        if (Kind.of(node) != null || node.listensTo("click") || node.onClick() != null) {
            add(node, indent);
        } else if (!Visibility.hidesItself(node)) {
            node.children().forEach(child -> addComponents(child, indent));
        }
    }

    private void addGrid(Node node, String indent) {
        Grid grid = new Grid(node);
        lines.add(indent + "columns "
                + grid.headers().stream().map(Outline::quote).collect(Collectors.joining(" ")));
        for (Node column : grid.columns()) {
            Node header = Grid.headerComponent(column);
            if (header != null) {
                addComponents(header, indent);
            }
        }
        node.items().shown().stream().limit(MAX_ROWS).map(grid::row).forEach(row -> {
            boolean selected = node.items().isSelected(row.attribute(Grid.KEY));
            lines.add(indent + describe(row) + (selected ? " (selected)" : "") + beside.apply(row));
            row.children().forEach(cell -> cell.children().forEach(child -> addComponents(child, indent + "  ")));
        });
    }

    private static String state(Node node) {
        List<String> notes = new ArrayList<>();
        if (Kind.GRID.includes(node)) {
            notes.add(node.items().size() + (node.items().size() == 1 ? " row" : " rows"));
        }
        if (Kind.FIELD.includes(node) && !Words.value(node).isEmpty()) {
            notes.add("value " + shownValue(node));
        }
        for (String flag : List.of("disabled", "readonly", "error")) {
            if (node.flag(flag)) {
                notes.add(flag);
            }
        }
        if (node.flag("invalid")) {
            notes.add("invalid " + quote(node.setting("errorMessage")));
        }
        return notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")";
    }
}
