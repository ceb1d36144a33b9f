package dev.proofload.settings;

import dev.proofload.settings.SecretNames.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the secrets that a text itself names: an entry of a query or a form, a member of JSON, an XML element, a quoted
 * header, a cookie, and the password before a URL's host.
 */
final class NamedSecrets {
    /** A cookie with an ordinary name may hold a session, or a preference such as {@code dark}. */
    private static final int SHORTEST_COOKIE = 8;

    private static final int LONGEST_NAME = 80;
    private static final String QUOTED = "\\s*+(?:\"((?:[^\"\\\\\\n]++|\\\\.)*+)|'([^'\\n]*+))";
    private static final String SCHEME = "(?i:bearer|basic|token|negotiate|api-?key) ";
    /** In a sentence such as "Invalid token: expired", only a mix of letters and digits is taken for a secret. */
    private static final String GENERATED = "(?=[\\w.~+/=-]{0,40}\\d)(?=[\\w.~+/=-]{0,40}[A-Za-z])([\\w.~+/=-]{8,}+)";

    private static final Pattern ENTRY = Pattern.compile(QUOTED + "|(?!=)([^&;\\s\"<>]*[^&;\\s\"<>.,:)'])");
    private static final Pattern MEMBER = Pattern.compile(QUOTED + "|\\s*+(\\d++)");
    private static final Pattern HEADER =
            Pattern.compile(QUOTED + "| *+" + SCHEME + "([\\w.~+/=-]{8,}+)| *+" + GENERATED);
    private static final Pattern ELEMENT = Pattern.compile("([^<\\n]++)</");
    private static final Pattern BEARER = Pattern.compile("[Bb]earer " + GENERATED);
    private static final Pattern COOKIE = Pattern.compile("\\G *+([^=;\\s]++)=\"?+([^;\\s\"]*+)\"?+(?:;|(?![^\\s]))?");
    private static final Pattern IN_URL = Pattern.compile("//[^/:@\\s]*+:([^/@\\s]++)@");

    /** Is told where a secret's value is. */
    interface Places {
        void take(int from, int to);
    }

    private NamedSecrets() {}

    static void find(String text, Places places) {
        boolean mayHaveUser = false;
        for (int at = 1; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (letter == '=' || letter == ':' || letter == '>') {
                afterName(text, at, places);
            }
            mayHaveUser |= letter == '@';
        }
        if (mayHaveUser) {
            IN_URL.matcher(text).results().forEach(found -> take(text, found.start(1), found.end(1), places));
        }
        if (text.contains("earer ")) {
            BEARER.matcher(text).results().forEach(found -> places.take(found.start(1), found.end(1)));
        }
    }

    /** The values of the cookies that are listed from this place on. Set-Cookie has one, and then its attributes. */
    static void findCookies(String text, int from, boolean onlyFirst, Places places) {
        Matcher cookie = COOKIE.matcher(text).region(from, text.length());
        for (boolean more = cookie.find(); more; more = !onlyFirst && cookie.find()) {
            int length = cookie.end(2) - cookie.start(2);
            if (length >= SHORTEST_COOKIE || (length > 0 && SecretNames.kindOf(cookie.group(1)) != Kind.ORDINARY)) {
                take(text, cookie.start(2), cookie.end(2), places);
            }
        }
    }

    /** A mask, a wildcard or a variable that was never set: each says something, and hides nothing. */
    static boolean isPlaceholder(String value) {
        return value.startsWith(Secrets.MASK) || value.startsWith("${") || StringUtils.containsOnly(value, '*');
    }

    private static void afterName(String text, int sign, Places places) {
        int end = sign;
        while (end > 0 && sign - end < 2 && "\"'] ".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        int start = end;
        while (start > 0 && end - start < LONGEST_NAME && isInName(text.charAt(start - 1))) {
            start--;
        }
        if (end - start < 2) {
            return;
        }
        String name = text.substring(start, end);
        Kind kind = SecretNames.kindOf(name);
        char before = start == 0 ? ' ' : text.charAt(start - 1);
        if (kind == Kind.ORDINARY || (kind == Kind.SECRET_IN_QUERY && before != '?' && before != '&')) {
            return;
        }
        if (text.charAt(sign) == ':' && StringUtils.equalsAnyIgnoreCase(name, "Cookie", "Set-Cookie")) {
            findCookies(text, sign + 1, !name.equalsIgnoreCase("Cookie"), places);
            return;
        }
        Pattern form = switch (text.charAt(sign)) {
            case '=' -> ENTRY;
            case '>' -> ELEMENT;
            default -> before == '"' && end < sign ? MEMBER : HEADER;
        };
        Matcher value = form.matcher(text).region(sign + 1, text.length());
        if ((text.charAt(sign) != '>' || before == '<' || before == ':') && value.lookingAt()) {
            for (int group = 1; group <= value.groupCount(); group++) {
                if (value.end(group) - value.start(group) >= kind.shortest) {
                    take(text, value.start(group), value.end(group), places);
                }
            }
        }
    }

    private static void take(String text, int from, int to, Places places) {
        if (!isPlaceholder(text.substring(from, to))) {
            places.take(from, to);
        }
    }

    private static boolean isInName(char letter) {
        return Character.isLetterOrDigit(letter) || letter == '_' || letter == '-' || letter == '.';
    }
}
