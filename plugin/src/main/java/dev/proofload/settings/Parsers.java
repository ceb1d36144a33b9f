package dev.proofload.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Strict readers of text. Each throws {@link BadInputException} with the value found and what was expected. */
public final class Parsers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})");
    private static final int LONGEST_SECONDS = 366 * 24 * 3600;

    private Parsers() {}

    public static Function<String, String> text() {
        return text -> text;
    }

    /** Text without the spaces around it, which must not be blank. */
    public static Function<String, String> required(String expected) {
        return text -> {
            if (text.isBlank()) {
                throw unexpected(text, expected);
            }
            return text.strip();
        };
    }

    public static Function<String, Integer> integer(int min, int max) {
        return wholeNumber(min, max).andThen(Long::intValue);
    }

    public static Function<String, Long> wholeNumber(long min, long max) {
        String expected = "a whole number from " + min + " to " + max;
        return text -> {
            try {
                long value = Long.parseLong(text.strip());
                if (value < min || value > max) {
                    throw unexpected(text, expected);
                }
                return value;
            } catch (NumberFormatException e) {
                throw unexpected(text, expected);
            }
        };
    }

    public static Function<String, Double> decimal(double min, double max) {
        return text -> {
            double value = DECIMAL.matcher(text.strip()).matches() ? Double.parseDouble(text) : Double.NaN;
            if (!(value >= min && value <= max)) {
                throw unexpected(
                        text, "a number from " + plain(min) + " to " + plain(max) + ", with a point for decimals");
            }
            return value;
        };
    }

    /** A number of seconds, which may have a fraction. */
    public static Function<String, Duration> seconds(double min) {
        return decimal(min, LONGEST_SECONDS).andThen(seconds -> Duration.ofNanos(Math.round(seconds * 1e9)));
    }

    public static Function<String, Duration> millis(long min) {
        return wholeNumber(min, Integer.MAX_VALUE).andThen(Duration::ofMillis);
    }

    public static Function<String, Boolean> flag() {
        return oneOf(List.of(true, false));
    }

    /** One of the options, by its {@code toString()} in any letter case. */
    public static <T> Function<String, T> oneOf(List<T> options) {
        return text -> {
            for (T option : options) {
                if (String.valueOf(option).equalsIgnoreCase(text.strip())) {
                    return option;
                }
            }
            throw unexpected(
                    text, "one of " + options.stream().map(String::valueOf).collect(Collectors.joining(", ")));
        };
    }

    /** Blank text is no value; anything else goes to the parser. */
    public static <T> Function<String, Optional<T>> optional(Function<String, T> parser) {
        return text -> text.isBlank() ? Optional.empty() : Optional.of(parser.apply(text));
    }

    /** Comma-separated values; blank text is an empty list. */
    public static <T> Function<String, List<T>> list(Function<String, T> parser) {
        return text -> text.isBlank()
                ? List.of()
                : Stream.of(text.split(",", -1)).map(String::strip).map(parser).toList();
    }

    public static BadInputException unexpected(String found, String expected) {
        String shown = found.isBlank() ? "nothing" : '"' + StringUtils.abbreviate(found, 200) + '"';
        String hint = found.contains("${") ? " Is that variable defined before this element runs?" : "";
        return new BadInputException("found " + shown + ", expected " + expected + "." + hint);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
