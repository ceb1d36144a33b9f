package dev.proofload.settings.template;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes lines of {@code name: value}. */
public final class Pairs {
    private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("^[\\s\"]|\\s$|\\p{Cntrl}", Pattern.UNICODE_CHARACTER_CLASS);

    public record Pair(TextTemplate name, TextTemplate value) {
        public boolean isConstant() {
            return name.isConstant() && value.isConstant();
        }
    }

    private Pairs() {}

    /** A name or a value that has line breaks, or spaces at its ends, is quoted as in JSON. */
    public static List<Pair> parse(String written) {
        return parse(written, Pairs::unquoted);
    }

    /** For headers, where quotes belong to the value. */
    public static List<Pair> parseUnquoted(String written) {
        return parse(written, UnaryOperator.identity());
    }

    /** The lines that are not blank, without the spaces at their ends. */
    public static List<TextTemplate> lines(String written) {
        TextTemplate whole = TextTemplate.of(written);
        return whole.marked()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> whole.part(line.strip()))
                .toList();
    }

    /** The line that {@link #parse} reads as this name and value. Both may hold placeholders. */
    public static String line(String name, String value) {
        TextTemplate left = TextTemplate.of(name);
        TextTemplate right = TextTemplate.of(value);
        boolean splitsElsewhere = colonIn(left.marked() + ": ") != left.marked().length();
        return (quoted(left, splitsElsewhere || name.isEmpty()) + ": " + quoted(right, false)).stripTrailing();
    }

    private static List<Pair> parse(String written, UnaryOperator<String> unquote) {
        List<Pair> pairs = new ArrayList<>();
        for (TextTemplate line : lines(written)) {
            String text = line.marked();
            int colon = colonIn(text);
            if (colon <= 0) {
                // The line is not shown, since it may hold a secret.
                throw new BadInputException("line " + (pairs.size() + 1) + " is not written as name: value.");
            }
            pairs.add(new Pair(
                    line.part(unquote.apply(text.substring(0, colon).strip())),
                    line.part(unquote.apply(text.substring(colon + 1).strip()))));
        }
        return List.copyOf(pairs);
    }

    /** Paths and selectors have colons of their own, but in brackets or with no space after them. */
    private static int colonIn(String line) {
        Matcher quoted = QUOTED.matcher(line);
        int start = quoted.lookingAt() ? quoted.end() : 0;
        int depth = 0;
        for (int at = start; at < line.length(); at++) {
            char next = line.charAt(at);
            if (next == '[' || next == '(') {
                depth++;
            } else if (next == ']' || next == ')') {
                depth--;
            } else if (next == ':'
                    && depth <= 0
                    && (at + 1 == line.length() || Character.isWhitespace(line.charAt(at + 1)))) {
                return at;
            }
        }
        return line.indexOf(':', start);
    }

    /** Marked text without its quotes, if it is one JSON string. */
    public static String unquoted(String text) {
        try {
            return QUOTED.matcher(text).matches() ? JsonTemplate.JSON.readValue(text, String.class) : text;
        } catch (JsonProcessingException e) {
            throw new BadInputException("a quoted text is not written as in JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static String quoted(TextTemplate text, boolean always) {
        boolean plain = !always && !NEEDS_QUOTES.matcher(text.marked()).find();
        return (plain ? text : text.part(TextNode.valueOf(text.marked()).toString())).toString();
    }
}
