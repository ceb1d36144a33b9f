package dev.proofload.vaadin.screen;

import dev.proofload.vaadin.protocol.Memo;
import dev.proofload.vaadin.protocol.Node;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of component that a locator can name. A node can be of several; the most telling comes first. */
public enum Kind {
    RADIO("vaadin-radio-button"),
    CHECKBOX(tag -> tag.equals("vaadin-checkbox") || tag.endsWith("-switch")),
    COMBOBOX(tag -> tag.contains("combo-box")),
    SELECT("vaadin-select"),
    LISTBOX("vaadin-list-box"),
    GROUP("vaadin-radio-group", "vaadin-checkbox-group"),
    FIELD(Kind::isField),
    MENUITEM("vaadin-menu-bar-item", "vaadin-context-menu-item"),
    TAB("vaadin-tab"),
    BUTTON(tag -> tag.equals("button")
            || tag.equals("vaadin-drawer-toggle")
            || (tag.endsWith("-button") && !tag.equals("vaadin-radio-button") && !tag.equals("jmix-upload-button"))),
    LINK("a", "vaadin-side-nav-item"),
    DETAILS("vaadin-details", "vaadin-accordion-panel"),
    DIALOG("vaadin-dialog", "vaadin-confirm-dialog", "jmix-side-dialog"),
    NOTIFICATION("vaadin-notification"),
    LOGIN(tag -> tag.endsWith("-login-form") || tag.endsWith("-login-overlay")),
    UPLOAD("vaadin-upload", "jmix-upload-button"),
    GRID("vaadin-grid", "vaadin-grid-pro", "vaadin-virtual-list"),
    ROW(Grid.ROW),
    CELL(Grid.CELL),
    HEADING("h1", "h2", "h3", "h4", "h5", "h6"),
    IMAGE("img");

    private static final List<Kind> ALL = List.of(values());
    /** Those for which {@link #includesByAttribute} can be true. */
    private static final Kind[] BY_ATTRIBUTE = {CHECKBOX, BUTTON};

    private static final Map<String, Kind> BY_WORD =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Kind::word, kind -> kind));

    private static final Memo<Set<Kind>> BY_TAG = new Memo<>(Kind::ofTag);

    @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
    private final Predicate<String> test;

    Kind(String... tags) {
        this.test = Set.of(tags)::contains;
    }

    Kind(Predicate<String> test) {
        this.test = test;
    }

    public boolean includes(Node node) {
        return BY_TAG.of(node.tag()).contains(this) || includesByAttribute(node);
    }

    private boolean includesByAttribute(Node node) {
        if (this == CHECKBOX) {
            return node.tag().equals("input") && node.setting("type").equals("checkbox");
        }
        return this == BUTTON && node.attribute("role").equals("button");
    }

    /** As written in a locator. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static @Nullable Kind of(Node node) {
        Set<Kind> byTag = BY_TAG.of(node.tag());
        Kind first = byTag.isEmpty() ? null : byTag.iterator().next();
        for (Kind kind : BY_ATTRIBUTE) {
            if ((first == null || kind.compareTo(first) < 0) && kind.includesByAttribute(node)) {
                return kind;
            }
        }
        return first;
    }

    static Optional<Kind> named(String word) {
        return Optional.ofNullable(BY_WORD.get(word));
    }

    static List<String> words() {
        return Arrays.stream(values()).map(Kind::word).toList();
    }

    private static Set<Kind> ofTag(String tag) {
        Set<Kind> kinds = EnumSet.allOf(Kind.class);
        kinds.removeIf(kind -> !kind.test.test(tag));
        return kinds;
    }

    private static boolean isField(String tag) {
        return tag.endsWith("-field")
                || tag.endsWith("-picker")
                || tag.endsWith("-text-area")
                || tag.equals("input")
                || tag.equals("textarea")
                || Stream.of(CHECKBOX, COMBOBOX, SELECT, LISTBOX, GROUP).anyMatch(kind -> kind.test.test(tag));
    }
}
