package dev.proofload.settings;

import dev.proofload.settings.NamedSecrets.Places;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the secrets whose name does not stand right before them: those in a JSON list or object with a secret name, and
 * the value of a tag or an object that has its name beside it.
 */
final class StructuredSecrets {
    private static final String STRING = "\"((?:[^\"\\\\]++|\\\\.)*+)\"?+";
    private static final Pattern CONTAINER = Pattern.compile("\"([\\w.-]{2,80}+)\"\\s*+:\\s*+(?=[\\[{])");
    private static final Pattern TOKEN = Pattern.compile(STRING + "(\\s*+:)?+|([\\[{])|[]}]");

    private static final Pattern FIELD = Pattern.compile("<(?i:input|meta)\\b[^<>]*+|\\{[^{}]*+");
    private static final Pattern NAME =
            Pattern.compile("(?<![\\w-])(?i:name|key|type)\"?\\s*+[=:]\\s*+[\"']?([\\w.:$\\[\\]-]{2,80}+)");
    private static final Pattern VALUE =
            Pattern.compile("(?<![\\w-])(?i:value\"\\s*+:\\s*+(?=\")|(?:value|content)\\s*+=\\s*+)(?:" + STRING
                    + "|'([^']*+)|(\\S++))");

    private StructuredSecrets() {}

    static void find(String text, Places places) {
        if (text.indexOf('{') < 0 && text.indexOf('<') < 0) {
            return;
        }
        Matcher container = CONTAINER.matcher(text);
        for (int from = 0; container.find(from); ) {
            String name = container.group(1);
            boolean secret = Secrets.isSecretName(name) || Secrets.isSecretName(StringUtils.removeEnd(name, "s"));
            from = secret ? within(text, container.end(), places) : container.end();
        }
        FIELD.matcher(text).results().forEach(field -> beside(field.group(), field.start(), places));
    }

    /** Gives the container's end. A sentence stays, since servers list what is wrong with a password under its name. */
    private static int within(String text, int from, Places places) {
        Matcher token = TOKEN.matcher(text).region(from, text.length());
        int depth = 0;
        while (token.find()) {
            String string = token.group(1);
            if (string == null) {
                depth += token.group(3) == null ? -1 : 1;
            } else if (token.group(2) == null && !string.contains(" ") && !NamedSecrets.isPlaceholder(string)) {
                places.take(token.start(1), token.end(1));
            }
            if (depth == 0) {
                return token.end();
            }
        }
        return text.length();
    }

    private static void beside(String field, int offset, Places places) {
        Matcher value = VALUE.matcher(field);
        if (!value.find()) {
            return;
        }
        int group = value.start(1) >= 0 ? 1 : value.start(2) >= 0 ? 2 : 3;
        String held = value.group(group);
        if (!NamedSecrets.isPlaceholder(held)
                && NAME.matcher(field).results().anyMatch(name -> Secrets.isSecret(name.group(1), held))) {
            places.take(offset + value.start(group), offset + value.end(group));
        }
    }
}
