package dev.proofload.monitor.export;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.proofload.concurrent.Daemons;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * A run's one address, which answers GET for a few exact paths. Requests run on threads of its own, each for a limited
 * time, so none can hold up another.
 */
public final class RunServer implements AutoCloseable {
    private static final int MOST_CLIENTS = 16;
    private static final long LONGEST_REQUEST_SECONDS = 10;

    private final HttpServer server;
    private final Map<String, HttpHandler> routes;
    private final ExecutorService threads = Executors.newFixedThreadPool(MOST_CLIENTS, Daemons.named("metrics"));

    /** @throws IOException when the address cannot be bound */
    public RunServer(InetSocketAddress address, Map<String, HttpHandler> routes) throws IOException {
        this.routes = Map.copyOf(routes);
        server = HttpServer.create(address, 0);
        server.createContext("/", this::serve);
        server.setExecutor(exchange -> {
            Future<?> running = threads.submit(exchange);
            // An interrupt closes the connection on which the thread is blocked.
            CompletableFuture.delayedExecutor(LONGEST_REQUEST_SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> running.cancel(true));
        });
        server.start();
    }

    /** Returns once all of it is written. */
    public static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            HttpHandler route =
                    routes.get(String.valueOf(exchange.getRequestURI().getPath()));
            if (route == null) {
                exchange.sendResponseHeaders(404, -1);
            } else if (exchange.getRequestMethod().equals("GET")) {
                route.handle(exchange);
            } else {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(405, -1);
            }
        }
    }
}
