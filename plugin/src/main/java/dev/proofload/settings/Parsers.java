package dev.proofload.settings;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Strict readers of text. Each throws {@link BadInputException} with the value found and what was expected. */
public final class Parsers {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})");
    private static final Pattern TIME_PART = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d{1,9})?) *(ms|s|m|h)");
    private static final Pattern TIME = Pattern.compile("(?:" + TIME_PART + " *){1,4}");
    private static final Pattern BARE_TIME = Pattern.compile("\\d{1,9}(\\.\\d{1,9})?");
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

    /** A number of seconds, which may have a fraction, or a time with its unit. */
    public static Function<String, Duration> seconds(double min) {
        Function<Double, Duration> ofSeconds = seconds -> Duration.ofNanos(Math.round(seconds * 1e9));
        return orWithUnit(
                decimal(min, LONGEST_SECONDS).andThen(ofSeconds),
                ofSeconds.apply(min),
                Duration.ofSeconds(LONGEST_SECONDS));
    }

    /** A number of milliseconds, or a time with its unit. */
    public static Function<String, Duration> millis(long min) {
        return orWithUnit(
                wholeNumber(min, Integer.MAX_VALUE).andThen(Duration::ofMillis),
                Duration.ofMillis(min),
                Duration.ofMillis(Integer.MAX_VALUE));
    }

    /** A time such as 2s, 1.5s, 500ms or 1m30s. A bare number is in milliseconds. */
    public static Function<String, Duration> time() {
        return text -> withUnit(BARE_TIME.matcher(text.strip()).matches() ? text.strip() + "ms" : text)
                .orElseThrow(() -> unexpected(text, "a time such as 500ms, 2s or 1m"));
    }

    /** Empty for any text but a time with its unit. */
    public static Optional<Duration> withUnit(String text) {
        if (!TIME.matcher(text.strip()).matches()) {
            return Optional.empty();
        }
        double millis = 0;
        for (Matcher part = TIME_PART.matcher(text); part.find(); ) {
            double unit = switch (part.group(2).toLowerCase(Locale.ROOT)) {
                case "h" -> 3_600_000;
                case "m" -> 60_000;
                case "s" -> 1000;
                default -> 1;
            };
            millis += Double.parseDouble(part.group(1)) * unit;
        }
        return Optional.of(Duration.ofMillis(Math.round(millis)));
    }

    private static Function<String, Duration> orWithUnit(Function<String, Duration> bare, Duration min, Duration max) {
        return text -> {
            Duration time = withUnit(text).orElseGet(() -> bare.apply(text));
            if (time.compareTo(min) < 0 || time.compareTo(max) > 0) {
                throw unexpected(text, "a time from " + min.toMillis() + "ms to " + max.toHours() + "h");
            }
            return time;
        };
    }

    /** As {@link #time}, for a field where a bare number might as well be meant in seconds. */
    public static Function<String, Duration> timeWithUnit() {
        return text -> {
            if (DECIMAL.matcher(text.strip()).matches()) {
                throw unexpected(text, "a time with its unit, such as " + text.strip() + "s");
            }
            return time().apply(text);
        };
    }

    public static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw unexpected(text, "a regular expression (" + e.getDescription() + ")");
        }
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
        String hint = Expressions.occurIn(found) ? " Is that variable defined before this element runs?" : "";
        return new BadInputException("found " + shown + ", expected " + expected + "." + hint);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
