package dev.proofload.bench.vaadin;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.vaadin.Recorder.Exchange;
import dev.proofload.system.harness.Product;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * {@code PORT FILE}: answers a recorded series of requests for any number of users, far faster than the app. A cookie
 * tells the users apart, and any request but a user's next recorded one gets an error. One thread answers them all.
 */
public final class Playback {
    private static final String COOKIE = "playback=";

    /** What differs between users: the name that each makes up for its window, and its clock. */
    private static final Pattern OWN = Pattern.compile("v-\\p{XDigit}+\\b|\\d{13,}");

    private final List<Exchange> recorded;
    private final Map<String, Integer> played = new HashMap<>();

    private Playback(List<Exchange> recorded) {
        this.recorded = recorded;
    }

    /** The port must be the one that was recorded on, since the replies name it. */
    static ForkedServer start(int port, List<Exchange> recorded) throws IOException {
        File file = Product.scratch("bench").resolve("recording.json").toFile();
        new ObjectMapper().writeValue(file, recorded);
        return new ForkedServer(Playback.class, String.valueOf(port), file.toString());
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // Users keep their connections while they think.
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
        System.setProperty("sun.net.httpserver.idleInterval", "300");
        Playback playback =
                new Playback(List.of(new ObjectMapper().readValue(new File(arguments[1]), Exchange[].class)));
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])), 1000);
        server.createContext("/", exchange -> {
            try (exchange) {
                playback.next(exchange).answer(exchange);
            }
        });
        server.start();
        try {
            ForkedServer.serve("http://127.0.0.1:" + arguments[0]);
        } finally {
            server.stop(0);
        }
    }

    private Exchange next(HttpExchange exchange) throws IOException {
        String user = StringUtils.substringBetween(exchange.getRequestHeaders().getFirst("Cookie") + ";", COOKIE, ";");
        if (user == null) {
            user = String.valueOf(played.size());
            exchange.getResponseHeaders().add("Set-Cookie", COOKIE + user + "; Path=/");
        }
        Exchange next = recorded.get((played.merge(user, 1, Integer::sum) - 1) % recorded.size());
        String expected = next.path() + next.body();
        String found =
                exchange.getRequestURI() + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        if (found.equals(expected) || withoutOwn(found).equals(withoutOwn(expected))) {
            return next;
        }
        String problem = "Not as recorded: expected " + expected + ", found " + found;
        System.err.println(problem);
        return new Exchange(next.method(), next.path(), Map.of(), "", 500, List.of(), problem);
    }

    private static String withoutOwn(String request) {
        return OWN.matcher(request).replaceAll("");
    }
}
