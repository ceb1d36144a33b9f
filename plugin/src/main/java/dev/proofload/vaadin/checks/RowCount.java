package dev.proofload.vaadin.checks;

import dev.proofload.settings.Parsers;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many rows or components are expected: {@code 3}, {@code >= 3}, or a change by the step, such as {@code +1}. */
public record RowCount(String sign, int number) {
    private static final Pattern FORM = Pattern.compile("([<>]=?|[+-]|) *(\\d{1,9})");

    public static RowCount parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw Parsers.unexpected(text, "a count such as 3, >= 3 or < 10, or a change such as +1 or -1");
        }
        return new RowCount(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    public boolean isChange() {
        return sign.equals("+") || sign.equals("-");
    }

    /** For components that are counted without a request. */
    public Optional<Doubt> check(int before, int now, boolean alone) {
        if (accepts(isChange() ? now - before : now)) {
            return Optional.empty();
        }
        if (isChange() && !alone) {
            return Optional.of(Doubt.OTHER_USERS);
        }
        throw RowChanges.failure(
                isChange()
                        ? "the matches went from " + before + " to " + now + ", not by " + sign + number
                        : "expected " + (sign + " " + number).strip() + " matches, but found " + now);
    }

    /** Takes the difference for a change, and otherwise the count. */
    boolean accepts(int found) {
        return switch (sign) {
            case "<" -> found < number;
            case "<=" -> found <= number;
            case ">" -> found > number;
            case ">=" -> found >= number;
            case "-" -> found == -number;
            default -> found == number;
        };
    }
}
