package dev.proofload.stores.read;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text with placeholders such as {@code {id}}. Immutable. */
public record Template(String text, List<String> names) {
    /** Stands for the keys of a batch of writes. */
    public static final String BATCH = "ids";

    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([A-Za-z_]\\w*)}");

    public static Template of(String text) {
        return new Template(
                text,
                PLACEHOLDER.matcher(text).results().map(found -> found.group(1)).toList());
    }

    public String fill(UnaryOperator<String> values) {
        if (names.isEmpty()) {
            return text;
        } else if (text.length() == names.get(0).length() + 2) {
            return values.apply(names.get(0));
        }
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(values.apply(found.group(1))));
    }

    public boolean canFill(Subject subject) {
        for (String name : names) {
            if (!name.equals(BATCH) && subject.named(name).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Empty when the subject lacks one of the values. */
    public String fillOrEmpty(Subject subject) {
        return canFill(subject) ? fill(subject::named) : "";
    }
}
