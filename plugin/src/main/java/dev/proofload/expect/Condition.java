package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * What a value must be, such as {@code > 3}, {@code size 2} or {@code contains milk}. Any other text means equality. The
 * kind of condition is settled before variables are filled in. Immutable.
 */
public final class Condition {
    private static final String NUMBER_AHEAD = "(?=[-\\d" + TextTemplate.MARK + "])";
    private static final Pattern SIZE = Pattern.compile("size +(?=[=!<>]|between |" + NUMBER_AHEAD + ")(.*)");
    private static final Pattern BETWEEN = Pattern.compile("between +" + NUMBER_AHEAD + "(\\S+) +and +(\\S+)");
    private static final Pattern TYPE = Pattern.compile("is (string|number|boolean|array|object|null)");
    private static final Pattern OPERATOR = Pattern.compile(
            "(?s)((?:[=!]=|[<>]=?)(?= |" + NUMBER_AHEAD + ")|(?:not )?(?:contains|matches)(?= )) *(.*)");

    enum Kind {
        EXISTS,
        ABSENT,
        /** The text is just the value. */
        PLAIN,
        CONTAINS,
        OTHER
    }

    private final TextTemplate text;
    private final Kind kind;
    private final boolean ofSize;
    private final boolean negated;
    private final BiPredicate<JsonNode, Variables> test;

    Condition(TextTemplate text) {
        this.text = text;
        Matcher size = SIZE.matcher(text.marked());
        ofSize = size.matches();
        String rest = ofSize ? size.group(1) : text.marked();
        Matcher operator = OPERATOR.matcher(rest);
        Matcher between = BETWEEN.matcher(rest);
        Matcher type = TYPE.matcher(rest);
        negated = operator.matches() && (rest.startsWith("not ") || rest.startsWith("!="));
        if (operator.matches()) {
            kind = operator.group(1).endsWith("contains") ? Kind.CONTAINS : Kind.OTHER;
            test = operation(operator.group(1), operator.group(2));
        } else if (between.matches()) {
            kind = Kind.OTHER;
            test = operation(">=", between.group(1)).and(operation("<=", between.group(2)));
        } else if (type.matches()) {
            kind = Kind.OTHER;
            String wanted = type.group(1).toUpperCase(Locale.ROOT);
            test = (found, variables) -> found.getNodeType().name().equals(wanted);
        } else if (rest.equals("exists") || rest.equals("absent")) {
            kind = rest.equals("exists") ? Kind.EXISTS : Kind.ABSENT;
            test = (found, variables) -> true;
        } else {
            kind = ofSize ? Kind.OTHER : Kind.PLAIN;
            test = (ofSize ? Operand.ofNumber(text.part(rest)) : new Operand(text))::isEqualTo;
        }
    }

    /** How to ask for equality with a value, which may hold placeholders, even if it reads like a condition. */
    public static String equalTo(String written) {
        TextTemplate value = TextTemplate.of(written);
        boolean plain = !written.matches("(?s)([=!<>]|size |between |is |not |contains |matches ).*|exists|absent");
        return plain
                ? written
                : "== " + value.part(TextNode.valueOf(value.marked()).toString());
    }

    /** For the one value at a place, which may be a missing node. */
    boolean holds(JsonNode found, Variables variables) {
        if (found.isMissingNode() || kind == Kind.ABSENT) {
            return found.isMissingNode() && kind == Kind.ABSENT;
        }
        if (!ofSize) {
            return test.test(found, variables) != negated;
        }
        return (found.isContainerNode() || found.isTextual())
                && test.test(IntNode.valueOf(sizeOf(found)), variables) != negated;
    }

    /** For a path's matches. Size and contains speak of the list, and any other condition of each match. */
    boolean holdsForEvery(JsonNode matches, Variables variables) {
        if (ofSize || kind == Kind.CONTAINS) {
            return holds(matches, variables);
        }
        return matches.isEmpty()
                ? kind == Kind.ABSENT
                : StreamSupport.stream(matches.spliterator(), false).allMatch(each -> holds(each, variables));
    }

    /** For the texts of elements or headers. Size counts them. One must satisfy any other condition, and all a negated one. */
    boolean holdsForAny(List<String> texts, Variables variables) {
        if (ofSize) {
            return test.test(IntNode.valueOf(texts.size()), variables) != negated;
        }
        if (texts.isEmpty() || kind == Kind.ABSENT) {
            return texts.isEmpty() && kind == Kind.ABSENT;
        }
        return texts.stream().anyMatch(each -> test.test(TextNode.valueOf(each), variables)) != negated;
    }

    boolean isPlain() {
        return kind == Kind.PLAIN;
    }

    boolean isOfPresence() {
        return kind == Kind.EXISTS || kind == Kind.ABSENT;
    }

    boolean isOfSize() {
        return ofSize;
    }

    static int sizeOf(JsonNode node) {
        return node.isTextual()
                ? node.textValue().codePointCount(0, node.textValue().length())
                : node.size();
    }

    /** What follows "expected" in a message. */
    String expected(Variables variables, UnaryOperator<String> shown) {
        return switch (kind) {
            case EXISTS -> "a value";
            case ABSENT -> "nothing";
            case PLAIN -> '"' + shown.apply(text.fill(variables)) + '"';
            case CONTAINS, OTHER -> text.fill(variables, shown);
        };
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private BiPredicate<JsonNode, Variables> operation(String operator, String operand) {
        if (operator.endsWith("matches")) {
            BoundedRegex regex = new BoundedRegex(text.part(operand));
            return (found, variables) -> regex.isIn(Operand.textOf(found), variables);
        }
        TextTemplate value = text.part(Pairs.unquoted(operand));
        return switch (operator) {
            case "==", "!=" -> (ofSize ? Operand.ofNumber(value) : new Operand(value))::isEqualTo;
            case "<" -> ordered(value, order -> order < 0);
            case "<=" -> ordered(value, order -> order <= 0);
            case ">" -> ordered(value, order -> order > 0);
            case ">=" -> ordered(value, order -> order >= 0);
            default -> containing(new Operand(value));
        };
    }

    private static BiPredicate<JsonNode, Variables> ordered(TextTemplate value, IntPredicate wanted) {
        Operand bound = Operand.ofNumber(value);
        return (found, variables) -> {
            BigDecimal number = Operand.numberOf(found);
            return number != null && wanted.test(number.compareTo(bound.number(variables)));
        };
    }

    /** An array contains its items, an object its names, and anything else its text. */
    private static BiPredicate<JsonNode, Variables> containing(Operand part) {
        return (found, variables) -> {
            if (found.isArray()) {
                return StreamSupport.stream(found.spliterator(), false)
                        .anyMatch(item -> part.isEqualTo(item, variables));
            }
            return found.isObject()
                    ? found.has(part.text(variables))
                    : Operand.textOf(found).contains(part.text(variables));
        };
    }
}
