package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a user's variable or on a function's value, such as {@code ${count} > 3}. It is written as a check on a
 * reply is, so no value can change its meaning. Immutable.
 */
public final class VariableCondition {
    private static final Pattern PARTS = Pattern.compile("(?s)(" + TextTemplate.MARKED + ") *(.*)");

    private final String written;
    private final TextTemplate subject;
    private final @Nullable Condition condition;

    private VariableCondition(String written) {
        this.written = written;
        TextTemplate text = TextTemplate.of(written);
        Matcher parts = PARTS.matcher(text.marked());
        if (!parts.matches()) {
            throw unexpected();
        }
        subject = text.part(parts.group(1));
        condition = parts.group(3).isEmpty() ? null : new Condition(text.part(parts.group(3)));
        if (condition != null && condition.isPlain()) {
            throw unexpected();
        }
    }

    /** One a line, and at least one. */
    public static List<VariableCondition> parseAll(String lines) {
        return lines.isBlank()
                ? List.of(new VariableCondition(""))
                : lines.lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> new VariableCondition(line.strip()))
                        .toList();
    }

    /** Throws {@link BadInputException} for an undefined variable, unless the condition asks whether it exists. */
    public boolean holds(Variables variables) {
        if (condition == null) {
            return Parsers.flag().apply(subject.fill(variables));
        }
        if (condition.isOfPresence()) {
            return condition.holds(isSet(variables) ? TextNode.valueOf("") : MissingNode.getInstance(), variables);
        }
        return condition.holds(listOrText(subject.fill(variables)), variables);
    }

    @Override
    public String toString() {
        return written;
    }

    /** An optional value that was missing is kept as empty. */
    private boolean isSet(Variables variables) {
        try {
            return !subject.fill(variables).isEmpty();
        } catch (BadInputException undefined) {
            return false;
        }
    }

    /** A kept list is a JSON array. */
    private static JsonNode listOrText(String value) {
        try {
            return value.startsWith("[") ? JsonTemplate.read(value) : TextNode.valueOf(value);
        } catch (BadInputException notJson) {
            return TextNode.valueOf(value);
        }
    }

    private BadInputException unexpected() {
        return Parsers.unexpected(
                written, "a variable and what it must be, such as ${count} > 3, ${state} == open or ${next} exists");
    }
}
