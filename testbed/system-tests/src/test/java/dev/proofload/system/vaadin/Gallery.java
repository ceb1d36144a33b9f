package dev.proofload.system.vaadin;

import dev.proofload.settings.Account;
import dev.proofload.system.harness.Forked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The gallery on a free port, shared by all tests that ask for the same build and options. Thread-safe. */
public final class Gallery {
    public static final String CONTEXT_PATH = "/gallery";

    private static final Map<List<Object>, Gallery> SHARED = new ConcurrentHashMap<>();
    private static final Pattern EXCEPTION =
            Pattern.compile("(?m)^(\\w+\\.)+[\\w$]*(Exception|Error)\\b.*(\\n\\tat .*){0,3}");

    /** Atmosphere touches a long poll's request after it has answered it, whoever the client is. */
    private static final String LONG_POLLING_RACE = "The request object has been recycled";

    private static final AtomicInteger ACCOUNTS = new AtomicInteger();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final GalleryBuild build;
    private final Forked server;
    private final int port;
    private int logRead;

    private Gallery(GalleryBuild build, String... options) {
        this.build = build;
        server = build.command()
                .with("--server.port=0", "--logging.level.org.springframework.boot=info")
                .with(options)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.awaitConsole("Started GalleryApplication");
        port = Integer.parseInt(StringUtils.substringBetween(server.console(), "Tomcat started on port ", " "));
    }

    /**
     * It ends with the JVM. Options are Spring's and Vaadin's, and {@code --gallery.push=} with {@code off} (the
     * default), {@code websocket}, {@code websocket-xhr} or {@code long-polling}.
     */
    public static Gallery shared(GalleryBuild build, String... options) {
        return SHARED.computeIfAbsent(List.of(build, List.of(options)), key -> new Gallery(build, options));
    }

    /** An account that nobody has used, so its journal is empty. */
    public static Account newAccount() {
        return account("user" + ACCOUNTS.incrementAndGet());
    }

    /** A new account whose pages have this push transport, whatever the server's option. */
    public static Account newAccount(String push) {
        return account(newAccount().username() + "." + push);
    }

    /** Every name is an account. */
    public static Account account(String name) {
        return new Account(name, "pw-" + name, Map.of());
    }

    public GalleryBuild build() {
        return build;
    }

    public int port() {
        return port;
    }

    /** The start page, ending in a slash. */
    public URI address() {
        return URI.create("http://127.0.0.1:" + port + CONTEXT_PATH + "/");
    }

    /** What the server's listeners saw of this user, in order. */
    public List<String> journal(String username) {
        HttpRequest request = HttpRequest.newBuilder(address().resolve("journal/" + username))
                .timeout(Duration.ofMinutes(1))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .join()
                .body()
                .lines()
                .toList();
    }

    public Path logFile() {
        return server.consoleFile();
    }

    /** The exceptions that any gallery has logged since the last call, except those that a view throws on purpose. */
    public static List<String> takeExceptions() {
        return SHARED.values().stream().flatMap(Gallery::newExceptions).toList();
    }

    private synchronized Stream<String> newExceptions() {
        String log = log();
        String unread = log.substring(logRead, Math.max(logRead, log.lastIndexOf('\n')));
        logRead += unread.length();
        return EXCEPTION
                .matcher(unread)
                .results()
                .map(MatchResult::group)
                .filter(found -> !found.contains("Planted fault") && !found.contains(LONG_POLLING_RACE));
    }

    /** The server's output so far, with the exceptions that it keeps from its clients. */
    public String log() {
        return server.console();
    }
}
