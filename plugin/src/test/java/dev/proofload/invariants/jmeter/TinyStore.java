package dev.proofload.invariants.jmeter;

import com.sun.net.httpserver.HttpExchange;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** A stock, tickets and memos over HTTP. It is right unless a test plants a defect. */
final class TinyStore implements AutoCloseable {
    final Map<String, Integer> stock = new ConcurrentHashMap<>(Map.of("bolts", 1000, "nuts", 5));
    final Map<String, String> memos = new ConcurrentHashMap<>();
    /** Each purchase that arrived, as its key, a space and its body. */
    final List<String> purchases = new CopyOnWriteArrayList<>();

    final List<String> requests = new CopyOnWriteArrayList<>();
    final String url;
    /** Picks purchases by their number of arrival, from 1. */
    volatile IntPredicate losesUpdate = number -> false;

    volatile IntPredicate dropsReply = number -> false;
    volatile boolean honoursKeys = true;
    volatile boolean repeatsTickets;
    volatile boolean keepsFirstMemo;
    /** Runs as a request arrives, and may answer it with a status. */
    volatile Hook before = path -> 0;

    private final WebServer server = new WebServer();
    private final Map<String, Answer> byKey = new HashMap<>();
    private final ThreadLocal<Integer> status = new ThreadLocal<>();
    private int tickets;

    interface Hook {
        int statusFor(String path) throws Exception;
    }

    private record Answer(int status, String body) {}

    TinyStore() throws IOException {
        url = StringUtils.removeEnd(server.page("/", exchange -> status.get(), this::serve), "/");
    }

    /** A YAML plan against this store, with one loop of one user unless the properties say more. */
    Engine.Outcome run(Path folder, String plan, String... properties) throws Exception {
        return Engine.run(write(folder, plan), ArrayUtils.addAll(quick(), properties));
    }

    Path write(Path folder, String plan) throws IOException {
        return Files.writeString(
                folder.resolve("plan.yaml"),
                "proofload: 1\nparameters:\n  url: http://localhost:8080\nhttp:\n  base: ${url}\n" + plan);
    }

    String[] quick() {
        return new String[] {
            "url=" + url, "proofload.smoke=true", "settle=20", "rampUpPeriod=0", "threadCount=1", "loops=1"
        };
    }

    @Override
    public void close() {
        server.close();
    }

    private String serve(HttpExchange exchange) throws Exception {
        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        String path = exchange.getRequestURI().getPath();
        requests.add(exchange.getRequestMethod() + " " + path);
        int early = before.statusFor(path);
        Answer answer = early != 0 ? new Answer(early, "{}") : answer(exchange, path.split("/", -1), body);
        status.set(answer.status());
        return answer.body();
    }

    private synchronized Answer answer(HttpExchange exchange, String[] path, String body) throws IOException {
        String key = path.length > 2 ? path[2] : "";
        if (path[1].equals("memo")) {
            if (exchange.getRequestMethod().equals("PUT") && !(keepsFirstMemo && memos.containsKey(key))) {
                memos.put(key, body);
            }
            return memos.containsKey(key) ? new Answer(200, memos.get(key)) : new Answer(404, "{}");
        } else if (key.isEmpty()) {
            return new Answer(
                    200,
                    stock.entrySet().stream()
                            .map(item -> "{\"id\": \"" + item.getKey() + "\", \"left\": " + item.getValue() + "}")
                            .collect(Collectors.joining(",", "[", "]")));
        } else if (path.length > 3) {
            return buy(
                    key,
                    Objects.toString(exchange.getRequestHeaders().getFirst("Idempotency-Key"), ""),
                    Objects.toString(exchange.getRequestURI().getQuery(), body));
        } else if (exchange.getRequestMethod().equals("PUT")) {
            stock.put(key, Integer.valueOf(body));
        } else if (exchange.getRequestMethod().equals("DELETE")) {
            return new Answer(200, "{\"left\": " + stock.remove(key) + "}");
        }
        return stock.containsKey(key)
                ? new Answer(200, "{\"left\": " + stock.get(key) + ", \"name\": \"x\"}")
                : new Answer(404, "{}");
    }

    private Answer buy(String item, String key, String body) throws IOException {
        purchases.add(key + " " + body);
        Answer answer = honoursKeys && !key.isEmpty() ? byKey.get(key) : null;
        if (answer == null && stock.getOrDefault(item, 0) == 0) {
            answer = new Answer(409, "{\"error\": \"sold out\"}");
        } else if (answer == null) {
            stock.merge(item, losesUpdate.test(purchases.size()) ? 0 : -1, Integer::sum);
            answer = new Answer(
                    200,
                    "{\"token\": \"hush-hush\", \"delta\": -1, \"ticket\": "
                            + (repeatsTickets ? tickets++ / 2 : tickets++) + "}");
        }
        byKey.put(key, answer);
        if (dropsReply.test(purchases.size())) {
            throw new IOException("Planted fault: the reply is dropped");
        }
        return answer;
    }
}
