package dev.proofload.importing;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Values as JMeter writes them and as spreadsheets save them again. Each throws {@link NumberFormatException}. */
final class Cells {
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,.'\\h]\\d{3})+");
    private static final Pattern DECIMAL = Pattern.compile("\\d+([.,]\\d+)?([eE]\\+?\\d\\d?)?");
    private static final Set<String> YES =
            Set.of("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "1");
    private static final Set<String> NO = Set.of("false", "falsch", "faux", "falso", "onwaar", "0");

    private Cells() {}

    /** JMeter writes whole numbers only, so three digits after a separator are thousands. */
    static long whole(String text) {
        if (StringUtils.isNumeric(text)) {
            return Long.parseLong(text);
        }
        if (GROUPED.matcher(text).matches()) {
            return Long.parseLong(StringUtils.getDigits(text));
        }
        if (DECIMAL.matcher(text).matches()) {
            return Math.round(Double.parseDouble(text.replace(',', '.')));
        }
        throw new NumberFormatException(text);
    }

    /** For a column that the verdict does not depend on. */
    static long wholeOr(@Nullable String text, long otherwise) {
        try {
            return text == null || text.isEmpty() ? otherwise : whole(text);
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }

    /** JMeter keeps a row's counts as ints. */
    static long count(String text, long ifBlank) {
        long count = text.isEmpty() ? ifBlank : whole(text);
        if (count > Integer.MAX_VALUE) {
            throw new NumberFormatException(text);
        }
        return count;
    }

    static boolean truth(String text) {
        if (text.equals("true") || YES.contains(text.toLowerCase(Locale.ROOT))) {
            return true;
        }
        if (NO.contains(text.toLowerCase(Locale.ROOT))) {
            return false;
        }
        throw new NumberFormatException(text);
    }

    static boolean isTruthInWords(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return word.length() > 1 && (YES.contains(word) || NO.contains(word));
    }
}
