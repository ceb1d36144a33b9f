package dev.proofload.settings.template;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with placeholders. A backslash means something only before <code>${</code>: one makes that plain text, and two
 * stand for one. A parser of some syntax reads {@link #marked()}, where no placeholder can be mistaken for syntax, and
 * turns the pieces back with {@link #part}. Immutable.
 */
public final class TextTemplate {
    /** Unicode sets these two aside for a program's own use. */
    public static final char MARK = '\uFDD0';

    private static final char MARK_END = '\uFDD1';
    /** A regular expression for a placeholder in marked text. */
    public static final String MARKED = MARK + "(\\d+)" + MARK_END;

    private static final Pattern MARKS = Pattern.compile(MARKED);
    private static final Pattern OPENING = Pattern.compile("(?<!\\\\)(\\\\*+)\\$\\{");
    private static final Pattern CALL = Pattern.compile("\\s*(\\w+:)?\\s*__\\w+\\(");

    private final String marked;
    private final List<Placeholder> ofField;
    private final List<String> literals = new ArrayList<>(1);
    private final List<Placeholder> placeholders = new ArrayList<>(0);

    private TextTemplate(String marked, List<Placeholder> ofField) {
        this.marked = marked;
        this.ofField = ofField;
        int from = 0;
        Matcher mark = ofField.isEmpty() ? null : MARKS.matcher(marked);
        for (; mark != null && mark.find(); from = mark.end()) {
            literals.add(marked.substring(from, mark.start()));
            placeholders.add(ofField.get(Integer.parseInt(mark.group(1))));
        }
        literals.add(marked.substring(from));
    }

    public static TextTemplate of(String written) {
        if (written.indexOf(MARK) >= 0) {
            throw Parsers.unexpected(written, "text without the character U+FDD0");
        }
        StringBuilder marked = new StringBuilder();
        List<Placeholder> found = new ArrayList<>();
        Matcher opening = OPENING.matcher(written);
        int from = 0;
        while (opening.find(from)) {
            int backslashes = opening.group(1).length();
            marked.append(written, from, opening.start() + backslashes / 2);
            from = opening.end();
            if (backslashes % 2 == 1) {
                marked.append("${");
            } else {
                int end = closingBrace(written, from);
                marked.append(MARK).append(found.size()).append(MARK_END);
                found.add(Placeholder.of(written.substring(from, end), 31 * written.hashCode() + from));
                from = end + 1;
            }
        }
        return new TextTemplate(marked.append(written, from, written.length()).toString(), found);
    }

    /** Text that is used as it stands. */
    public static TextTemplate plain(String text) {
        return new TextTemplate(text, List.of());
    }

    public static boolean isOnePlaceholder(String written) {
        return written.startsWith("${") && written.endsWith("}") && closingBrace(written, 2) == written.length() - 1;
    }

    /** How plain text is written, so that nothing in it is taken for a placeholder. */
    public static String escape(String plain) {
        return plain.contains("${") ? OPENING.matcher(plain).replaceAll("$1$1\\\\\\${") : plain;
    }

    public String marked() {
        return marked;
    }

    /** The template for other text that holds this field's marks. */
    public TextTemplate part(String markedPart) {
        return new TextTemplate(markedPart, ofField);
    }

    public boolean isConstant() {
        return placeholders.isEmpty();
    }

    /** The text before, between and after the placeholders. */
    public List<String> literals() {
        return literals;
    }

    public List<Placeholder> placeholders() {
        return placeholders;
    }

    /** The placeholder, if the text is one and nothing else. */
    public Optional<Placeholder> alone() {
        return placeholders.size() == 1
                        && literals.get(0).isEmpty()
                        && literals.get(1).isEmpty()
                ? Optional.of(placeholders.get(0))
                : Optional.empty();
    }

    public String fill(Variables variables) {
        return fill(variables, UnaryOperator.identity());
    }

    public String fill(Variables variables, UnaryOperator<String> escapeValue) {
        if (placeholders.isEmpty()) {
            return marked;
        }
        StringBuilder text = new StringBuilder(literals.get(0));
        for (int index = 0; index < placeholders.size(); index++) {
            text.append(escapeValue.apply(variables.valueOf(placeholders.get(index))))
                    .append(literals.get(index + 1));
        }
        return text.toString();
    }

    /** As it is written in a field. */
    @Override
    public String toString() {
        StringBuilder written = new StringBuilder();
        for (int index = 0; index < placeholders.size(); index++) {
            String literal = literals.get(index);
            int end = literal.length();
            while (end > 0 && literal.charAt(end - 1) == '\\') {
                end--;
            }
            written.append(escape(literal)).append(literal.substring(end)).append(placeholders.get(index));
        }
        return written.append(escape(literals.get(placeholders.size()))).toString();
    }

    /** A function's arguments may hold braces, parentheses and other placeholders, which JMeter pairs in this way. */
    private static int closingBrace(String written, int from) {
        Matcher call = CALL.matcher(written).region(from, written.length());
        int at = from;
        if (call.lookingAt()) {
            int inner = 0;
            at = call.end();
            for (int open = 1; open > 0 && at < written.length(); at++) {
                char next = written.charAt(at);
                if (next == '\\') {
                    at++;
                } else if (written.startsWith("${", at)) {
                    inner++;
                } else if (inner > 0) {
                    inner -= next == '}' ? 1 : 0;
                } else if (next == '(' || next == ')') {
                    open += next == '(' ? 1 : -1;
                }
            }
        }
        int end = written.indexOf('}', at);
        if (end < 0) {
            throw new BadInputException("a ${ has no } to close it. For the text itself, write \\${.");
        }
        return end;
    }
}
