package dev.proofload.vaadin.screen;

import dev.proofload.vaadin.protocol.Node;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds of component that a locator can name. A node can be of several; the most telling comes first. */
public enum Kind {
    RADIO("vaadin-radio-button"),
    CHECKBOX(node -> node.tag().equals("vaadin-checkbox")
            || node.tag().endsWith("-switch")
            || (node.tag().equals("input") && node.setting("type").equals("checkbox"))),
    COMBOBOX(node -> node.tag().contains("combo-box")),
    SELECT("vaadin-select"),
    LISTBOX("vaadin-list-box"),
    GROUP("vaadin-radio-group", "vaadin-checkbox-group"),
    FIELD(Kind::isField),
    MENUITEM("vaadin-menu-bar-item", "vaadin-context-menu-item"),
    TAB("vaadin-tab"),
    BUTTON(node -> node.tag().equals("button")
            || node.tag().equals("vaadin-drawer-toggle")
            || (node.tag().endsWith("-button") && !node.tag().equals("vaadin-radio-button"))
            || node.attribute("role").equals("button")),
    LINK("a", "vaadin-side-nav-item"),
    DETAILS("vaadin-details", "vaadin-accordion-panel"),
    DIALOG("vaadin-dialog", "vaadin-confirm-dialog"),
    NOTIFICATION("vaadin-notification"),
    LOGIN(node -> node.tag().endsWith("-login-form") || node.tag().endsWith("-login-overlay")),
    UPLOAD("vaadin-upload"),
    GRID("vaadin-grid", "vaadin-grid-pro", "vaadin-virtual-list"),
    ROW(Grid.ROW),
    CELL(Grid.CELL),
    HEADING("h1", "h2", "h3", "h4", "h5", "h6"),
    IMAGE("img");

    private static final List<Kind> ALL = List.of(values());
    private static final Map<String, Kind> BY_WORD =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Kind::word, kind -> kind));

    @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
    private final Predicate<Node> test;

    Kind(String... tags) {
        Set<String> known = Set.of(tags);
        this.test = node -> known.contains(node.tag());
    }

    Kind(Predicate<Node> test) {
        this.test = test;
    }

    public boolean includes(Node node) {
        return test.test(node);
    }

    /** As written in a locator. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static @Nullable Kind of(Node node) {
        for (Kind kind : ALL) {
            if (kind.includes(node)) {
                return kind;
            }
        }
        return null;
    }

    static Optional<Kind> named(String word) {
        return Optional.ofNullable(BY_WORD.get(word));
    }

    static List<String> words() {
        return Arrays.stream(values()).map(Kind::word).toList();
    }

    private static boolean isField(Node node) {
        String tag = node.tag();
        return tag.endsWith("-field")
                || tag.endsWith("-picker")
                || tag.endsWith("-text-area")
                || tag.equals("input")
                || tag.equals("textarea")
                || CHECKBOX.includes(node)
                || COMBOBOX.includes(node)
                || SELECT.includes(node)
                || LISTBOX.includes(node)
                || GROUP.includes(node);
    }
}
