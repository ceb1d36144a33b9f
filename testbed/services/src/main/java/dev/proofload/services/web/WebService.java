package dev.proofload.services.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;

/**
 * An HTTP server on loopback, which also answers {@code GET /demo/ready}. Add the routes on one thread, then listen;
 * handlers run on several at once.
 */
public final class WebService {
    /** A target with hundreds of busy threads would starve a generator on the same machine. */
    public static final int FEW_WORKERS = 4;

    private static final int BACKLOG = 4096;

    public interface Handler {
        Reply answer(Request request) throws Exception;
    }

    private final Map<String, Handler> routes = new HashMap<>();

    public WebService() {
        routes.put("GET /demo/ready", request -> Reply.text(200, "ready"));
    }

    /** A path that ends in {@code /*} stands for any one last segment. */
    public WebService on(String method, String path, Handler handler) {
        routes.put(method + " " + path, handler);
        return this;
    }

    public void listen(int port, int workers) throws IOException {
        // By default the JDK's server delays small writes, and drops idle connections past 200 or after 30 s.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
        System.setProperty("sun.net.httpserver.idleInterval", "600");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), BACKLOG);
        server.createContext("/", this::serve);
        server.setExecutor(Executors.newFixedThreadPool(workers));
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Reply reply = answer(
                    exchange.getRequestMethod(),
                    new Request(exchange.getRequestURI(), exchange.getRequestHeaders(), body));
            byte[] bytes = reply.body().getBytes(UTF_8);
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private Reply answer(String method, Request request) {
        String route = method + " " + request.uri().getPath();
        Handler handler = routes.getOrDefault(route, routes.get(route.substring(0, route.lastIndexOf('/') + 1) + "*"));
        try {
            return handler == null ? Reply.text(404, "Nothing answers " + route) : handler.answer(request);
        } catch (Exception e) {
            return Reply.text(500, e.toString());
        }
    }
}
