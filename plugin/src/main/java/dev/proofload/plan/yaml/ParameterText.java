package dev.proofload.plan.yaml;

import dev.proofload.settings.Expressions;
import dev.proofload.settings.template.TextTemplate;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The text {@code ${__P(name,default)}}, made so that JMeter gives back any default as it was typed. */
final class ParameterText {
    private ParameterText() {}

    static String of(String name, String byDefault) {
        TextTemplate template = TextTemplate.of(byDefault);
        boolean paired = arePaired(String.join("", template.literals()));
        StringBuilder argument = new StringBuilder();
        for (int index = 0; index < template.literals().size(); index++) {
            String literal = template.literals().get(index).replaceAll("[\\\\,]|\\$(?=\\{)", "\\\\$0");
            argument.append(
                    paired
                            ? literal
                            : StringUtils.replaceEach(
                                    literal, new String[] {"(", ")"}, new String[] {"${__char(40)}", "${__char(41)}"}));
            argument.append(
                    index < template.placeholders().size()
                            ? template.placeholders().get(index)
                            : "");
        }
        return Expressions.variable("__P(" + name + "," + argument + ")");
    }

    /** The default, if this text is just what {@link #of} makes of it. */
    static Optional<String> defaultIn(String name, String text) {
        String start = StringUtils.removeEnd(of(name, ""), ")}");
        if (!text.startsWith(start) || !text.endsWith(")}")) {
            return Optional.empty();
        }
        String byDefault = text.substring(start.length(), text.length() - 2).replaceAll("\\\\([\\\\,])", "$1");
        return Optional.of(byDefault)
                .filter(plain -> !Expressions.occurIn(plain) && of(name, plain).equals(text));
    }

    /** JMeter ends a call at the first parenthesis that closes no other. */
    private static boolean arePaired(String text) {
        int open = 0;
        for (int at = 0; at < text.length() && open >= 0; at++) {
            open += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
        }
        return open == 0;
    }
}
