package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The value that a condition names. It is text, and is read as whatever kind of value it is held against. Immutable. */
final class Operand {
    /** Reading a number takes the square of its length. */
    private static final int MOST_DIGITS = 1000;

    private final TextTemplate text;
    private final @Nullable BigDecimal fixedNumber;
    private final @Nullable JsonTemplate json;

    Operand(TextTemplate text) {
        this.text = text;
        fixedNumber = text.isConstant() ? number(text.marked()) : null;
        json = text.alone().isPresent() || text.marked().matches("(?s)[\\[{].*") ? asJson(text) : null;
    }

    /** For a condition that compares sizes or magnitudes. */
    static Operand ofNumber(TextTemplate text) {
        Operand operand = new Operand(text);
        if (text.isConstant() && operand.fixedNumber == null) {
            throw Parsers.unexpected(text.marked(), "a number");
        }
        return operand;
    }

    /** A value as a variable holds it. A number keeps its digits, and has no exponent unless it is enormous. */
    static String textOf(JsonNode node) {
        if (node.isBigDecimal() && Math.abs((long) node.decimalValue().scale()) <= MOST_DIGITS) {
            return node.decimalValue().toPlainString();
        }
        return node.isContainerNode() ? node.toString() : node.asText();
    }

    /** Null for what is neither a number nor a number's text. */
    static @Nullable BigDecimal numberOf(JsonNode node) {
        return node.isNumber() ? node.decimalValue() : node.isTextual() ? number(node.textValue()) : null;
    }

    String text(Variables variables) {
        return text.fill(variables);
    }

    BigDecimal number(Variables variables) {
        BigDecimal number = fixedNumber != null ? fixedNumber : number(text(variables));
        if (number == null) {
            throw Parsers.unexpected(text(variables), "a number").at(text.toString());
        }
        return number;
    }

    boolean isEqualTo(JsonNode found, Variables variables) {
        if (found.isNumber()) {
            BigDecimal number = fixedNumber != null ? fixedNumber : number(text(variables));
            return number != null && number.compareTo(found.decimalValue()) == 0;
        }
        String expected = text(variables);
        if (!found.isContainerNode()) {
            return expected.equals(found.asText());
        }
        try {
            return json != null && JsonTemplate.read(json.fill(variables)).equals(Operand::compare, found);
        } catch (BadInputException notJson) {
            return false;
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static int compare(JsonNode one, JsonNode other) {
        if (one.isNumber() && other.isNumber()) {
            return one.decimalValue().compareTo(other.decimalValue());
        }
        return one.equals(other) ? 0 : 1;
    }

    private static @Nullable JsonTemplate asJson(TextTemplate text) {
        try {
            return JsonTemplate.of(text.toString());
        } catch (BadInputException plainText) {
            return null;
        }
    }

    private static @Nullable BigDecimal number(String text) {
        try {
            return text.length() > MOST_DIGITS ? null : new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
