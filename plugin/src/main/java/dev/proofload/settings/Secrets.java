package dev.proofload.settings;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Values that must not be shown. Masking costs a search per secret, so this holds a run's few shared ones; an element
 * masks its own user's password itself. Safe for any thread, and masking never blocks.
 */
public final class Secrets {
    public static final String MASK = "****";

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i).*(password|passwd|passphrase|pwd|secret|token|api[-_.]?key|authorization|credentials?)\\d*");
    /** Anything shorter occurs by chance in ordinary text, where a mask would both garble it and give it away. */
    private static final int SHORTEST = 4;

    /** A header's line, a member of JSON, an entry of a query or a form, and the password before a URL's host. */
    private static final List<Pattern> NAMED_VALUES = Stream.of(
                    "(?m)(?:^|\\\\n)\\h*+(?<name>[\\w-]++)\\h*+:(?<value>.*?)(?=\\\\n|$)",
                    "\"(?<name>[\\w-]++)\"\\s*+:\\s*+\"(?<value>(?:[^\"\\\\]++|\\\\.)*+)\"",
                    "(?:^|[?&;])(?<name>[\\w.-]++)=(?<value>[^&;\\s]++)",
                    "//[^/:@\\s]++(?<name>:)(?<value>[^/@\\s]++)@")
            .map(Pattern::compile)
            .toList();

    private volatile List<String> spellings = List.of();

    public static boolean isSecretName(String name) {
        return SECRET_NAME.matcher(name).matches();
    }

    /** Also covers the secret as it is spelt in a URL, a form and JSON. */
    public synchronized void add(String secret) {
        if (secret.length() < SHORTEST || secret.startsWith(MASK) || spellings.contains(secret)) {
            return;
        }
        Stream<String> added = Stream.of(
                secret, URLEncoder.encode(secret, StandardCharsets.UTF_8), StringEscapeUtils.escapeJson(secret));
        spellings = Stream.concat(spellings.stream(), added)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** Adds a setting's value if its name is a secret's, and otherwise the secrets that are named inside it. */
    public void add(String name, String value) {
        if (isSecretName(name)) {
            add(value);
            return;
        }
        for (Pattern pattern : NAMED_VALUES) {
            for (Matcher found = pattern.matcher(value); found.find(); ) {
                String inner = StringUtils.removeEnd(found.group("name"), "-bin");
                if (isSecretName(inner) || StringUtils.equalsAnyIgnoreCase(inner, "Cookie", ":")) {
                    add(found.group("value").strip());
                }
            }
        }
    }

    public String mask(String text) {
        if (spellings.isEmpty()) {
            return text;
        }
        String masked = text;
        for (String spelling : spellings) {
            masked = masked.replace(spelling, MASK);
        }
        return masked;
    }

    /** A named value as it may be shown. */
    public String mask(String name, String value) {
        return isSecretName(name) && !value.isEmpty() ? MASK : mask(value);
    }
}
