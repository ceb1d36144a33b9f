package dev.proofload.settings;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * A text with the escapes of URLs, JSON and HTML undone. Encoders disagree on what they escape, so a secret is looked for
 * here, not in a list of its spellings. {@code %C3} becomes one character, whatever charset it was meant in.
 */
final class Unescaped {
    private static final int MOST_LAYERS = 3;
    /** The brackets are what JMeter's "equals" assertion puts around a difference, in the middle of any word. */
    private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}|\\\\(u\\p{XDigit}{4}|[\\p{Punct}nrt])"
            + "|&(#\\d{1,5}|#[xX]\\p{XDigit}{1,4}|[A-Za-z]{2,6});|\\+|\\[\\[\\[|]]]");

    private final String text;
    /** Where each character, and the end, was in the original. */
    private final int[] origins;

    private Unescaped(String text, int[] origins) {
        this.text = text;
        this.origins = origins;
    }

    /** Null when the text has no escape. */
    static @Nullable Unescaped of(String original) {
        Unescaped all = null;
        for (int layer = 0; layer < MOST_LAYERS; layer++) {
            Unescaped next = oneLayer(all == null ? original : all.text);
            if (next == null) {
                break;
            }
            for (int at = 0; all != null && at <= next.text.length(); at++) {
                next.origins[at] = all.origins[next.origins[at]];
            }
            all = next;
        }
        return all;
    }

    String text() {
        return text;
    }

    /** Sets in {@code original} the places from which the characters at {@code places} came. */
    void trace(BitSet places, BitSet original) {
        places.stream().forEach(at -> original.set(origins[at], origins[at + 1]));
    }

    private static @Nullable Unescaped oneLayer(String text) {
        if (!mayHaveEscape(text)) {
            return null;
        }
        Matcher escape = ESCAPE.matcher(text);
        char[] plain = new char[text.length()];
        int[] origins = new int[text.length() + 1];
        int size = 0;
        for (int at = 0; at < text.length(); ) {
            if (mayStartEscape(text.charAt(at))
                    && escape.region(at, text.length()).lookingAt()) {
                // The assertion also pads the shorter side of the difference.
                while (text.charAt(at) == ']' && size > 0 && plain[size - 1] == ' ') {
                    size--;
                }
                for (char letter : meaning(escape.group()).toCharArray()) {
                    origins[size] = at;
                    plain[size++] = letter;
                }
                at = escape.end();
            } else {
                origins[size] = at;
                plain[size++] = text.charAt(at++);
            }
        }
        origins[size] = text.length();
        String undone = new String(plain, 0, size);
        return undone.equals(text) ? null : new Unescaped(undone, origins);
    }

    /** Most texts have none, and most queries have an ampersand but no entity. */
    private static boolean mayHaveEscape(String text) {
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (letter != '&' && (letter == ';' || mayStartEscape(letter))) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayStartEscape(char letter) {
        return letter == '%' || letter == '+' || letter == '&' || (letter >= '[' && letter <= ']');
    }

    private static String meaning(String escape) {
        return switch (escape.charAt(0)) {
            case '%' -> Character.toString(Integer.parseInt(escape, 1, 3, 16));
            case '+' -> " ";
            case '\\' -> StringEscapeUtils.unescapeJava(escape);
            case '&' -> escape.equals("&apos;") ? "'" : StringEscapeUtils.unescapeHtml4(escape);
            default -> "";
        };
    }
}
