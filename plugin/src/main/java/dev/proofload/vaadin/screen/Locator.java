package dev.proofload.vaadin.screen;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.protocol.Memo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Says where something is on screen: each part is searched within what the part before it found. */
public record Locator(List<Part> parts) {
    private static final Memo<Locator> FIXED = new Memo<>(text -> new LocatorParser(text, name -> null).parse());

    public Locator {
        parts = List.copyOf(parts);
    }

    /**
     * Reads a locator, giving each {@code $name} the value of that variable whatever characters it holds.
     *
     * @throws BadInputException with the place and the cause
     */
    public static Locator parse(String text, Function<String, @Nullable String> variables) {
        return text.contains("$") ? new LocatorParser(text, variables).parse() : FIXED.of(text);
    }

    public static Locator of(Kind kind) {
        return new Locator(List.of(new Part(kind, List.of(), null)));
    }

    public Part last() {
        return parts.get(parts.size() - 1);
    }

    public Locator withoutPosition() {
        return new Locator(parts.subList(0, parts.size() - 1)).then(new Part(last().kind(), last().filters(), null));
    }

    public Locator then(Part part) {
        List<Part> longer = new ArrayList<>(parts);
        longer.add(part);
        return new Locator(longer);
    }

    /** Text that parses back to this locator. */
    @Override
    public String toString() {
        return parts.stream().map(Part::toString).collect(Collectors.joining(" >> "));
    }

    public static String quote(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    /** A kind, filters that must all hold, and which of the matches to take. */
    public record Part(
            @Nullable Kind kind,
            List<Filter> filters,
            @Nullable Position position) {
        public Part {
            filters = List.copyOf(filters);
        }

        /** Whether it names a row that the user added. */
        public boolean isAdded() {
            return filters.stream().anyMatch(filter -> filter.key() == Criterion.ADDED);
        }

        @Override
        public String toString() {
            List<String> words = new ArrayList<>();
            if (kind != null) {
                words.add(kind.word());
            }
            filters.forEach(filter -> words.add(filter.toString()));
            if (position != null) {
                words.add("nth=" + position);
            }
            return String.join(" ", words);
        }
    }

    /** What a filter compares. {@code COLUMN} is one cell of a row, named by its header. */
    public enum Criterion {
        NAME,
        LABEL,
        PLACEHOLDER,
        TEXT,
        ID,
        ICON,
        TAG,
        CLASS,
        ENABLED,
        SELECTED,
        EDITING,
        ADDED,
        COLUMN;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One comparison. It ignores letter case and the amount of white space, which style sheets change. */
    public record Filter(Criterion key, String column, boolean contains, String value) {
        public Filter {
            value = Words.tidy(value);
        }

        public static Filter name(String value) {
            return new Filter(Criterion.NAME, "", false, value);
        }

        public static Filter containing(String value) {
            return new Filter(Criterion.NAME, "", true, value);
        }

        /** The text must have its white space normalised, as all of {@link Words} has. */
        public boolean accepts(String text) {
            return contains ? StringUtils.containsIgnoreCase(text, value) : text.equalsIgnoreCase(value);
        }

        @Override
        public String toString() {
            if (key == Criterion.ID && !contains && value.matches("[\\w-]+")) {
                return "#" + value;
            }
            if ((key == Criterion.ADDED || key == Criterion.EDITING) && !contains && value.matches("\\w+")) {
                return key.word() + "=" + value;
            }
            if (key == Criterion.NAME) {
                return (contains ? "~" : "") + quote(value);
            }
            return (key == Criterion.COLUMN ? quote(column) : key.word()) + (contains ? "~" : "=") + quote(value);
        }
    }
}
