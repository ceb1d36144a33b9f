package dev.proofload.settings;

import dev.proofload.settings.SecretNames.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Takes settings and headers apart into the secrets that a server may repeat on their own, such as a bearer's token. */
public final class SecretParts {
    private static final Pattern CREDENTIALS = Pattern.compile("([\\w-]++) ++(\\S++)");
    private static final Pattern USUAL_SCHEME = Pattern.compile("(?i)bearer|basic|token|negotiate|api-?key");
    /** A line break is awkward to type in a shell, so a setting may have a written \n between headers. */
    private static final Pattern WRITTEN_BREAK = Pattern.compile("\\\\n(?= *[\\w-]+ *:)");

    private final Consumer<String> sink;

    SecretParts(Consumer<String> sink) {
        this.sink = sink;
    }

    /** A value that is a secret under any name. */
    public void secret(String value) {
        credentials(value, false);
    }

    /** A variable or a header, which is a secret only if its name says so. */
    public void named(String name, String value) {
        Kind kind = SecretNames.kindOf(name);
        if (kind == Kind.ORDINARY) {
            return;
        }
        boolean set = name.equalsIgnoreCase("Set-Cookie");
        if (set || StringUtils.endsWithAny(name, "ookie", "ookies", "OOKIE", "OOKIES")) {
            NamedSecrets.findCookies(value, 0, set, (from, to) -> take(value.substring(from, to)));
        }
        if (!set && kind.hides(value)) {
            credentials(value, StringUtils.containsIgnoreCase(name, "auth"));
        }
    }

    /** Lines of {@code Name: value}. */
    public void headers(String lines) {
        for (int from = 0; from < lines.length(); ) {
            int end = lines.indexOf('\n', from);
            end = end < 0 ? lines.length() : end;
            int colon = from;
            while (colon < end && lines.charAt(colon) != ':') {
                colon++;
            }
            String name = lines.substring(from, colon).strip();
            if (colon < end && SecretNames.kindOf(name) != Kind.ORDINARY && !StringUtils.containsAny(name, " =\"")) {
                named(name, lines.substring(colon + 1, end).strip());
            }
            from = end + 1;
        }
    }

    /** The secrets that are named inside a URL, a body or any other text. */
    public void within(String text) {
        NamedSecrets.find(text, (from, to) -> take(text.substring(from, to)));
    }

    /** A setting, which may be a secret, or headers, or a text that names some. */
    public void setting(String name, String value) {
        named(name, value);
        String lines = value.contains("\\n") ? WRITTEN_BREAK.matcher(value).replaceAll("\n") : value;
        // A limit on a label such as "token" reads like a header.
        if (!name.endsWith("limits")) {
            headers(lines);
        }
        within(lines);
    }

    private void credentials(String value, boolean anyScheme) {
        take(value);
        if (value.indexOf(' ') < 0) {
            return;
        }
        Matcher parts = CREDENTIALS.matcher(value.strip());
        if (!parts.matches()) {
            take(value.strip());
            within(value);
        } else if (anyScheme || USUAL_SCHEME.matcher(parts.group(1)).matches()) {
            take(parts.group(2));
            if (parts.group(1).equalsIgnoreCase("Basic")) {
                basic(parts.group(2));
            }
        }
    }

    private void basic(String base64) {
        try {
            String pair = new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8);
            // An API key often stands in the user's place, with no password.
            take(pair.endsWith(":") ? StringUtils.chop(pair) : StringUtils.substringAfter(pair, ':'));
        } catch (IllegalArgumentException notBase64) {
            // Then it has no further parts.
        }
    }

    private void take(String value) {
        if (value.length() >= SecretValues.SHORTEST
                && !NamedSecrets.isPlaceholder(value)
                && !StringUtils.equalsAnyIgnoreCase(value, "true", "false", "null", "none", "Bearer")
                && !value.isBlank()) {
            sink.accept(value);
        }
    }
}
