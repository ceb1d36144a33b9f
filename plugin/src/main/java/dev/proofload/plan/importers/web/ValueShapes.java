package dev.proofload.plan.importers.web;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a value's looks say about it. */
final class ValueShapes {
    /** Text that a selector or a JSON path can hold without any escape. */
    private static final Pattern QUOTABLE = Pattern.compile("[\\p{L}\\d][\\p{L}\\d _.@-]{1,78}[\\p{L}\\d]");

    private ValueShapes() {}

    static boolean hasDigit(String value) {
        return StringUtils.containsAny(value, "0123456789");
    }

    /** Whether it is unlikely to stand in two places by chance. */
    static boolean isDistinctive(String value) {
        if (StringUtils.isNumeric(value)) {
            return value.length() >= 5 && !value.endsWith("000");
        }
        return !StringUtils.containsWhitespace(value)
                && value.chars().anyMatch(Character::isLetter)
                && (hasDigit(value) ? value.length() >= 8 : value.length() >= 16 && StringUtils.isMixedCase(value));
    }

    /** Whether a program made it up, as it does tokens, UUIDs and the time in milliseconds. */
    static boolean looksGenerated(String value) {
        return value.matches("1\\d{12}")
                || (value.length() >= 16 && hasDigit(value) && isDistinctive(value) && value.matches("[\\w+/=.:~-]+"));
    }

    static boolean isQuotable(String text) {
        return QUOTABLE.matcher(text).matches();
    }

    /** A regular expression for just this text, which no field of a plan reads as anything else. */
    static String literal(String text) {
        return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0").replaceAll("\\s", "\\\\s");
    }
}
