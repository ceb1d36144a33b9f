package dev.proofload.invariants.history;

import dev.proofload.settings.Parsers;
import java.math.BigDecimal;

/** A counter's values and changes, which are exact decimals. */
public final class Amounts {
    private static final int MOST_DIGITS = 100;

    private Amounts() {}

    /** Refuses a number whose sums would take time or memory without bound, such as 1e999999999. */
    public static BigDecimal parse(String text) {
        String expected = "a number of up to " + MOST_DIGITS + " digits, such as -1 or 12.50";
        if (text.length() > 2 * MOST_DIGITS) {
            throw Parsers.unexpected(text, expected);
        }
        BigDecimal amount;
        try {
            amount = new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw Parsers.unexpected(text, expected);
        }
        if (amount.precision() > MOST_DIGITS || Math.abs((long) amount.scale()) > MOST_DIGITS) {
            throw Parsers.unexpected(text, expected);
        }
        return amount;
    }
}
