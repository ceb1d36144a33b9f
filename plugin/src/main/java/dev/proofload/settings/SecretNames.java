package dev.proofload.settings;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** What a name says about its value. The last word decides: DB_PASS is a secret, tokenUrl is none. Safe for any thread. */
final class SecretNames {
    private static final int MOST_REMEMBERED = 4096;
    private static final int LONGEST = 80;
    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    /** Last words that say which one it is, or how it is written. JMeter's extractors add _g1 and _ALL. */
    private static final Pattern QUALIFIERS = Pattern.compile("( ([a-z]|all|bin|value|val|string|str|text|plain|raw"
            + "|hash|base|hex|enc|encoded|header|confirm|confirmation|old|new|admin|dev|test|staging|prod))+$");

    private static final Pattern SECRET = Pattern.compile(".*(pass ?(word|wd|phrase|code)|pwd|secret|token"
            + "|authorization|credentials?"
            + "|(api|secret|access|private|signing|encryption|auth|app|account|master|license|subscription) ?key"
            + "|\\b(db|pg|sql|user|admin|root|login|store|key|mail|smtp|ftp|ssh|proxy|new|old)?(pass|pw)"
            + "|\\b(pin|otp|cvv))");
    private static final Pattern SECRET_IF_LONG =
            Pattern.compile(".*(session ?(id|key)?|sessid|cookies?|[cx]srf|jwt|bearer|signature|\\b(auth|sid|sig))");
    private static final Pattern SECRET_IN_QUERY = Pattern.compile("key|code|ticket");
    private static final Map<String, Kind> KINDS = new ConcurrentHashMap<>();

    enum Kind {
        SECRET(1),
        /** The name is also given to settings, as in {@code auth=basic} and {@code cleanSession=false}. */
        SECRET_IF_LONG(8),
        /** An everyday word, which in a URL's query is also the name of an API key or a login's code. */
        SECRET_IN_QUERY(16),
        ORDINARY(Integer.MAX_VALUE);

        final int shortest;

        Kind(int shortest) {
            this.shortest = shortest;
        }

        /** For a variable, a parameter or a header. */
        boolean hides(String value) {
            boolean address = this == SECRET_IF_LONG && (value.startsWith("/") || value.contains("://"));
            return this != SECRET_IN_QUERY && value.length() >= shortest && !address;
        }
    }

    private SecretNames() {}

    static Kind kindOf(String name) {
        Kind known = KINDS.get(name);
        if (known != null) {
            return known;
        }
        if (name.length() > LONGEST) {
            return kindOf(name.substring(name.length() - LONGEST));
        }
        if (KINDS.size() > MOST_REMEMBERED) {
            KINDS.clear();
        }
        return KINDS.computeIfAbsent(name, SecretNames::classify);
    }

    private static Kind classify(String name) {
        String all = String.join(" ", BETWEEN_WORDS.split(name)).strip().toLowerCase(Locale.ROOT);
        String words = QUALIFIERS.matcher(all).replaceFirst("");
        if (SECRET.matcher(words).matches()) {
            return Kind.SECRET;
        }
        if (SECRET_IF_LONG.matcher(words).matches()) {
            return Kind.SECRET_IF_LONG;
        }
        return SECRET_IN_QUERY.matcher(all).matches() ? Kind.SECRET_IN_QUERY : Kind.ORDINARY;
    }
}
