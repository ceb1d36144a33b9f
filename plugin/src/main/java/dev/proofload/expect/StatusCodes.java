package dev.proofload.expect;

import dev.proofload.settings.Parsers;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The HTTP statuses that are right, such as {@code 200,3xx}. Immutable. */
public final class StatusCodes {
    public static final StatusCodes SUCCESS = of("");

    private final BitSet codes = new BitSet(600);
    private final String description;

    private StatusCodes(List<String> items) {
        items.forEach(item -> codes.set(lowest(item), highest(item) + 1));
        description = items.stream()
                .map(item -> item.endsWith("xx") ? lowest(item) + " to " + highest(item) : item)
                .collect(Collectors.joining(" or "));
    }

    /** Blank text means {@code 2xx}. */
    public static StatusCodes of(String text) {
        return new StatusCodes(Parsers.list(StatusCodes::item).apply(text.isBlank() ? "2xx" : text));
    }

    public boolean contains(int status) {
        return status >= 0 && codes.get(status);
    }

    @Override
    public String toString() {
        return description;
    }

    private static String item(String text) {
        if (!text.matches("(?i)[1-5](\\d\\d|xx)")) {
            throw Parsers.unexpected(text, "a whole number from 100 to 599, or a class such as 2xx");
        }
        return text.toLowerCase(Locale.ROOT);
    }

    private static int lowest(String item) {
        return Integer.parseInt(item.replace('x', '0'));
    }

    private static int highest(String item) {
        return Integer.parseInt(item.replace('x', '9'));
    }
}
