package dev.proofload.settings.template;

import java.util.Locale;

/**
 * One {@code ${...}} of a field.
 *
 * @param expression what stands between the braces, less the prefix: a variable's name or a function's call
 * @param origin tells equal calls in different places apart, since a function such as a counter has state
 */
public record Placeholder(String expression, Use use, int origin) {
    /** How the value is put in. Each but the first is asked for by a prefix, as in <code>${number:count}</code>. */
    public enum Use {
        /** Escaped for the place where it stands. */
        TEXT,
        NUMBER,
        /** Any one JSON value. */
        JSON,
        /** In a URL, not escaped. */
        RAW;

        private String prefix() {
            return this == TEXT ? "" : name().toLowerCase(Locale.ROOT) + ":";
        }
    }

    static Placeholder of(String inside, int origin) {
        for (Use use : Use.values()) {
            if (use != Use.TEXT && inside.startsWith(use.prefix())) {
                return new Placeholder(inside.substring(use.prefix().length()).strip(), use, origin);
            }
        }
        return new Placeholder(inside.strip(), Use.TEXT, origin);
    }

    public boolean isFunction() {
        return expression.startsWith("__");
    }

    @Override
    public String toString() {
        return "${" + use.prefix() + expression + "}";
    }
}
