package dev.proofload.vaadin.screen;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import dev.proofload.vaadin.screen.Locator.Criterion;
import dev.proofload.vaadin.screen.Locator.Filter;
import dev.proofload.vaadin.screen.Locator.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the language of docs/reference/locators.md. It has no backslash escapes, because JMeter rewrites those in fields. */
final class LocatorParser {
    private static final String SYNTAX = "\"=~#$";
    private static final List<String> KEYS = Arrays.stream(Criterion.values())
            .filter(key -> key != Criterion.COLUMN)
            .map(Criterion::word)
            .toList();

    private final String text;
    private final Function<String, @Nullable String> variables;
    private int at;

    LocatorParser(String text, Function<String, @Nullable String> variables) {
        this.text = text;
        this.variables = variables;
    }

    Locator parse() {
        List<Part> parts = new ArrayList<>();
        do {
            skipSpace();
            parts.add(part());
        } while (take(">>"));
        return new Locator(parts);
    }

    private Part part() {
        if (atEndOfPart()) {
            throw error("expected a kind or a name, such as button \"Save\"");
        }
        int start = at;
        Kind kind = Kind.named(word()).orElse(null);
        if (kind == null || !(atEndOfPart() || Character.isWhitespace(text.charAt(at)))) {
            kind = null;
            at = start;
            int end = text.indexOf(">>", at);
            String plain = text.substring(at, end < 0 ? text.length() : end);
            if (StringUtils.containsNone(plain, SYNTAX)) {
                at += plain.length();
                return new Part(null, List.of(Filter.name(nonBlank(plain))), null);
            }
        }
        List<Filter> filters = new ArrayList<>();
        Position position = null;
        for (skipSpace(); !atEndOfPart(); skipSpace()) {
            if (!take("nth=")) {
                filters.add(filter(kind));
            } else if (position == null) {
                position = position();
            } else {
                throw error("nth is given twice");
            }
            if (!atEndOfPart() && !Character.isWhitespace(text.charAt(at))) {
                throw error("expected a space. Write a quote inside quotes twice, or pass the value as $variable");
            }
        }
        if (kind == null && filters.isEmpty()) {
            throw error("nth needs a kind or a name before it, such as row nth=2");
        }
        return new Part(kind, filters, position);
    }

    private Filter filter(@Nullable Kind kind) {
        if (take("#")) {
            return compare(Criterion.ID, "", false);
        }
        if (take("~")) {
            return compare(Criterion.NAME, "", true);
        }
        if (peek("\"") || peek("$")) {
            String name = value();
            if (!peek("=") && !peek("~")) {
                return Filter.name(nonBlank(name));
            }
            if (kind != Kind.ROW) {
                throw error("only a row compares a column, as in row \"Customer\"=\"Ada\"");
            }
            return compare(Criterion.COLUMN, Words.tidy(name), !take("=") && take("~"));
        }
        int start = at;
        String word = word();
        if (!peek("=") && !peek("~")) {
            at = start;
            throw error("expected a name in quotes, #id or key=value."
                    + (kind == null ? NearMiss.suggestion(word, Kind.words()) : "")
                    + (kind == null ? " The kinds are " + String.join(", ", Kind.words()) : ""));
        }
        if (!KEYS.contains(word)) {
            at = start;
            throw error("\"" + word + "\" is not a key." + NearMiss.suggestion(word, KEYS) + " The keys are "
                    + String.join(", ", KEYS) + " and nth");
        }
        return compare(Criterion.valueOf(word.toUpperCase(Locale.ROOT)), "", !take("=") && take("~"));
    }

    private Filter compare(Criterion key, String column, boolean contains) {
        String value = value();
        return new Filter(key, column, contains, key == Criterion.COLUMN && !contains ? value : nonBlank(value));
    }

    /** An empty value would match everything, as when the variable that should fill it is empty. */
    private String nonBlank(String value) {
        if (Words.tidy(value).isEmpty()) {
            throw error("the value before this place is empty");
        }
        return value;
    }

    private Position position() {
        String value = value();
        try {
            return Position.parse(value);
        } catch (BadInputException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    private String value() {
        if (take("\"")) {
            return quoted();
        }
        if (peek("${")) {
            throw error("JMeter left this ${...} in place, so the variable is not set");
        }
        boolean isVariable = take("$");
        String word = word();
        if (word.isEmpty()) {
            throw error(isVariable ? "expected a variable's name after $" : "expected a value");
        }
        String value = isVariable ? variables.apply(word) : word;
        if (value == null) {
            throw error("the variable \"" + word + "\" is not set");
        }
        return value;
    }

    private String quoted() {
        StringBuilder value = new StringBuilder();
        while (true) {
            int end = text.indexOf('"', at);
            if (end < 0) {
                at--;
                throw error("this quote is never closed");
            }
            value.append(text, at, end);
            at = end + 1;
            if (!take("\"")) {
                return value.toString();
            }
            value.append('"');
        }
    }

    private String word() {
        int start = at;
        while (!atEndOfPart() && !Character.isWhitespace(text.charAt(at)) && SYNTAX.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at);
    }

    private void skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean atEndOfPart() {
        return at == text.length() || peek(">>");
    }

    private boolean peek(String token) {
        return text.startsWith(token, at);
    }

    private boolean take(String token) {
        boolean found = peek(token);
        at += found ? token.length() : 0;
        return found;
    }

    private BadInputException error(String problem) {
        return new BadInputException("Cannot read the locator '" + StringUtils.abbreviate(text, 200) + "' at character "
                + (at + 1) + ": " + problem + ".");
    }
}
