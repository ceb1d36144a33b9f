package dev.proofload.plan.importers;

import dev.proofload.settings.template.TextTemplate;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Recorded text in which some parts give way to expressions. The rest stays text, whatever it holds. */
public final class WrittenText {
    private record Part(int end, String expression) {}

    private final String plain;
    private final TreeMap<Integer, Part> parts = new TreeMap<>();

    public WrittenText(String plain) {
        this.plain = plain;
    }

    /** The reverse of {@link #toString}. */
    static WrittenText parse(String written) {
        TextTemplate template = TextTemplate.of(written);
        WrittenText text = new WrittenText(String.join("\0", template.literals()));
        int at = 0;
        for (int index = 0; index < template.placeholders().size(); index++) {
            at += template.literals().get(index).length() + 1;
            text.replace(at - 1, at, template.placeholders().get(index).toString());
        }
        return text;
    }

    /** Whether no expression stands in this range yet. */
    public boolean isFree(int start, int end) {
        Map.Entry<Integer, Part> before = parts.lowerEntry(end);
        return before == null || before.getValue().end() <= start;
    }

    public boolean isPlain() {
        return parts.isEmpty();
    }

    /** Does nothing where an expression already stands. */
    public void replace(int start, int end, String expression) {
        if (isFree(start, end)) {
            parts.put(start, new Part(end, expression));
        }
    }

    public void replaceWhole(String expression) {
        replace(0, plain.length(), expression);
    }

    /** Says whether the text, which must not be empty, was found where no expression stands. */
    boolean replaceAll(String text, String expression) {
        int before = parts.size();
        for (int at = plain.indexOf(text); at >= 0; at = plain.indexOf(text, at + text.length())) {
            replace(at, at + text.length(), expression);
        }
        return parts.size() > before;
    }

    /** As a plan's field has it, with the text between the expressions changed in this way. */
    String written(UnaryOperator<String> escape) {
        StringBuilder written = new StringBuilder();
        int from = 0;
        for (Map.Entry<Integer, Part> part : parts.entrySet()) {
            String literal = escape.apply(plain.substring(from, part.getKey()));
            // Backslashes before an expression are doubled.
            written.append(TextTemplate.escape(literal))
                    .append(literal.substring(
                            StringUtils.stripEnd(literal, "\\").length()))
                    .append(part.getValue().expression());
            from = part.getValue().end();
        }
        return written.append(TextTemplate.escape(escape.apply(plain.substring(from))))
                .toString();
    }

    @Override
    public String toString() {
        return written(UnaryOperator.identity());
    }
}
