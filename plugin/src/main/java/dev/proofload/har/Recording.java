package dev.proofload.har;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a browser exchanged with its servers, from a HAR file or from JMeter's proxy. Any thread may add to it. */
public final class Recording implements AutoCloseable {
    private static final Pattern ALSO_SECRET =
            Pattern.compile("(?i).*([cx]srf|session|jwt|signature|bearer).*|auth|sid|sig|pass|pin|otp");
    public static final int MAX_EXCHANGES = 200_000;

    private static final Set<String> HEADERS_KEPT = Set.of(
            "accept",
            "accept-language",
            "content-type",
            "content-length",
            "referer",
            "sec-fetch-dest",
            "upgrade-insecure-requests",
            "x-filename",
            "x-requested-with");
    /** Shorter values, such as a cookie's "en" or "true", are no secrets and occur by chance. */
    private static final int SHORTEST_TOKEN = 12;

    private final String name;
    private final Spool spool = new Spool();
    private final List<RecordedRequest> exchanges = new ArrayList<>();
    private final Set<String> tokens = new HashSet<>();

    public Recording(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    public Supplier<String> keep(String body) {
        return spool.keep(body);
    }

    /** Notes a request header in {@code kept}. One that holds credentials is kept by name alone. */
    public synchronized void keepHeader(Map<String, String> kept, String header, String value) {
        String key = header.toLowerCase(Locale.ROOT).intern();
        if (key.equals("cookie") || isSecretName(key)) {
            Stream.of(value.split("[;\\s]+"))
                    .map(part -> key.equals("cookie") ? StringUtils.substringAfter(part, "=") : part)
                    .filter(token -> token.length() >= SHORTEST_TOKEN)
                    .forEach(tokens::add);
            kept.put(key, "");
        } else if (HEADERS_KEPT.contains(key) || isAppsOwn(key)) {
            kept.put(key, value.intern());
        }
    }

    public synchronized void add(RecordedRequest exchange) {
        if (exchanges.size() == MAX_EXCHANGES) {
            throw new BadInputException(name + " has more than " + MAX_EXCHANGES
                    + " requests to the app. Record one journey in each file.");
        }
        exchanges.add(exchange);
    }

    /** Whether a header, by its lower-case name, is one that a script sets and a browser does not. */
    public static boolean isAppsOwn(String header) {
        return header.matches("if-match|x-(?!client-data|browser-|devtools-|forwarded-).*");
    }

    /** In the order they began. */
    public synchronized List<RecordedRequest> exchanges() {
        return exchanges.stream()
                .sorted(Comparator.comparingLong(RecordedRequest::start))
                .toList();
    }

    /** The values of the cookies and credential headers that the browser sent. */
    public synchronized Set<String> tokens() {
        return Set.copyOf(tokens);
    }

    @Override
    public void close() {
        spool.close();
    }

    public static boolean isSecretName(String name) {
        return Secrets.isSecretName(name) || ALSO_SECRET.matcher(name).matches();
    }
}
