package dev.proofload.settings;

import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running a CSV cell as a formula. The mark is an apostrophe and a space: other tools' files
 * may hold the usual bare apostrophe as text, and nothing else tells our files from theirs.
 */
public final class FormulaEscape {
    private static final String MARK = "' ";

    /** A text that looks escaped is escaped again, so that it too reads back. A negative number is no formula. */
    private static final Pattern FORMULA =
            Pattern.compile("(?:' )*+(?:[\t\r]|\\s*+(?:[=+@]|-(?!\\d+(?:\\.\\d+)?\\z)))");

    private FormulaEscape() {}

    public static String escape(String text) {
        return isFormula(text) ? MARK + text : text;
    }

    public static String unescape(String cell) {
        return cell.startsWith(MARK) && isFormula(cell) ? cell.substring(MARK.length()) : cell;
    }

    private static boolean isFormula(String text) {
        // Every cell of every sample comes here, and nearly all start with a letter or a digit.
        return !text.isEmpty()
                && !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt();
    }
}
