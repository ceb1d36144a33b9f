package dev.proofload.vaadin.recording;

/**
 * Mixes recorded text, which must stay text, with expressions that JMeter is to evaluate. Expressions are carried
 * between two noncharacters until {@link #render}.
 */
final class PlanText {
    private static final String OPEN = "\uFDD0";
    private static final String CLOSE = "\uFDD1";

    static final String USERNAME = expression("username");
    static final String PASSWORD = expression("password");
    static final String UNIQUE = expression("unique");

    private PlanText() {}

    static String expression(String inside) {
        return OPEN + inside + CLOSE;
    }

    static String parameter(String name) {
        return expression("__P(" + name.replaceAll("\\W", "") + ",)");
    }

    /** The same expression, escaped for a query or a form when it is evaluated. */
    static String urlEncoded(String expression) {
        return expression("__urlencode(" + render(expression) + ")");
    }

    static boolean hasExpression(String text) {
        return text.contains(OPEN);
    }

    /** JMeter undoes escapes only in a text that holds an expression, so a literal dollar and brace become one. */
    static String render(String text) {
        if (!hasExpression(text) && !text.contains("${")) {
            return text;
        }
        StringBuilder field = new StringBuilder();
        String[] pieces = text.split("[" + OPEN + CLOSE + "]", -1);
        for (int i = 0; i < pieces.length; i++) {
            field.append(
                    i % 2 == 1
                            ? "${" + pieces[i] + "}"
                            : pieces[i].replace("\\", "\\\\").replace("${", "${__char(36)}{"));
        }
        return field.toString();
    }

    /** For a label, which must be the same for every user. */
    static String plain(String text) {
        return text.replaceAll(OPEN + ".*?" + CLOSE, "").replace("${", "$ {").strip();
    }
}
