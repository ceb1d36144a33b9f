package dev.proofload.atomicity.jmeter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A coordinator with two stores over real HTTP, whose handling of each write a test decides. */
final class TinyShop implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    final List<Map<String, String>> a = new CopyOnWriteArrayList<>();
    final List<Map<String, String>> b = new CopyOnWriteArrayList<>();
    final AtomicInteger writes = new AtomicInteger();
    final AtomicInteger reads = new AtomicInteger();
    volatile Coordinator coordinator = (number, row) -> commit(row);
    volatile String token = "";

    private final HttpServer server;
    private final ExecutorService workers = Executors.newCachedThreadPool();

    interface Coordinator {
        /** Returns the status; a 200 carries the row's key. */
        int write(int number, Map<String, String> row) throws Exception;
    }

    TinyShop() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        server.createContext("/write", this::write);
        server.createContext("/a", exchange -> read(exchange, a));
        server.createContext("/b", exchange -> read(exchange, b));
        server.setExecutor(workers);
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    int commit(Map<String, String> row) {
        a.add(row);
        b.add(row);
        return 200;
    }

    private void write(HttpExchange exchange) throws IOException {
        JsonNode body = JSON.readTree(exchange.getRequestBody());
        int number = writes.incrementAndGet();
        Map<String, String> row = Map.of(
                "key",
                "s" + number,
                "id",
                body.path("id").asText(),
                "value",
                body.path("value").asText());
        try {
            int status = coordinator.write(number, row);
            answer(exchange, status, status == 200 ? Map.of("key", row.get("key")) : "no");
        } catch (Exception e) {
            exchange.close();
        }
    }

    /** /a lists, /a?page=N pages by fives, /a?ids=X,Y is a batch, and /a/FIELD/X looks up. */
    private void read(HttpExchange exchange, List<Map<String, String>> store) throws IOException {
        reads.incrementAndGet();
        List<Map<String, String>> rows = List.copyOf(store);
        String[] path = exchange.getRequestURI().getPath().split("/");
        String query = Objects.toString(exchange.getRequestURI().getQuery(), "");
        if (!token.equals(Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""))) {
            answer(exchange, 401, "not " + exchange.getRequestHeaders().getFirst("Authorization"));
        } else if (path.length == 4) {
            rows = rows.stream().filter(row -> path[3].equals(row.get(path[2]))).toList();
            answer(exchange, rows.isEmpty() ? 404 : 200, rows);
        } else if (query.startsWith("page=")) {
            int page = Integer.parseInt(query.substring(5));
            if (rows.size() > page * 5 + 5) {
                exchange.getResponseHeaders().add("Link", "<?page=" + (page + 1) + ">; rel=\"next\"");
            }
            answer(exchange, 200, rows.stream().skip(page * 5L).limit(5).toList());
        } else {
            answer(
                    exchange,
                    200,
                    rows.stream()
                            .filter(row -> query.isEmpty() || query.contains(row.get("id")))
                            .toList());
        }
    }

    private static void answer(HttpExchange exchange, int status, Object body) throws IOException {
        try (exchange) {
            byte[] bytes = JSON.writeValueAsBytes(body);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        workers.shutdownNow();
    }
}
