package dev.proofload.vaadin.recording.steps;

import dev.proofload.settings.Expressions;

/**
 * Mixes recorded text, which must stay text, with expressions that JMeter is to evaluate. Expressions are carried
 * between two noncharacters until {@link #render}.
 */
public final class PlanText {
    private static final String OPEN = "\uFDD0";
    private static final String CLOSE = "\uFDD1";

    static final String USERNAME = expression("username");
    static final String PASSWORD = expression("password");
    static final String UNIQUE = expression("unique");

    private PlanText() {}

    public static String expression(String inside) {
        return OPEN + inside + CLOSE;
    }

    public static String parameter(String name) {
        return expression("__P(" + name.replaceAll("\\W", "") + ",)");
    }

    /** The same expression, escaped for a query or a form when it is evaluated. */
    static String urlEncoded(String expression) {
        return expression("__urlencode(" + render(expression) + ")");
    }

    public static boolean hasExpression(String text) {
        return text.contains(OPEN);
    }

    /** JMeter undoes escapes only in a text that holds an expression, so a literal dollar and brace become one. */
    public static String render(String text) {
        if (!hasExpression(text) && !Expressions.occurIn(text)) {
            return text;
        }
        StringBuilder field = new StringBuilder();
        String[] pieces = text.split("[" + OPEN + CLOSE + "]", -1);
        for (int i = 0; i < pieces.length; i++) {
            field.append(
                    i % 2 == 1
                            ? Expressions.variable(pieces[i])
                            : pieces[i].replace("\\", "\\\\").replace("${", "${__char(36)}{"));
        }
        return field.toString();
    }

    public static String replaceExpressions(String text, String replacement) {
        return text.replaceAll(OPEN + ".*?" + CLOSE, replacement);
    }

    /** For a label, which must be the same for every user. */
    public static String plain(String text) {
        return replaceExpressions(text, "").replace("${", "$ {").strip();
    }
}
