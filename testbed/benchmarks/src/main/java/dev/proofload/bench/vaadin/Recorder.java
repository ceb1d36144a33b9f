package dev.proofload.bench.vaadin;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.http.Header;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

/**
 * Stands in front of a server on loopback for one user, and keeps what passes. Afterwards it can answer that same series
 * of requests by itself, over and over, and far faster than the server.
 */
final class Recorder implements AutoCloseable {
    private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding", "connection");

    record Exchange(
            String method,
            String path,
            Map<String, String> headers,
            String body,
            int status,
            List<Header> replyHeaders,
            String reply) {}

    final List<Exchange> exchanges = new CopyOnWriteArrayList<>();

    private final CloseableHttpClient client = HttpClients.createMinimal();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    private final AtomicInteger played = new AtomicInteger();
    private volatile boolean playing;

    Recorder(String address) throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(exchange, playing ? playBack(exchange) : record(exchange, address));
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** From now on, a request other than the next recorded one loses its connection. */
    void play() {
        playing = true;
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        client.close();
    }

    private Exchange playBack(HttpExchange exchange) throws IOException {
        Exchange next = exchanges.get(played.getAndIncrement() % exchanges.size());
        String request =
                exchange.getRequestURI() + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        if (!request.equals(next.path() + next.body())) {
            System.err.println("Expected " + next.path() + next.body() + ", found " + request);
            throw new IOException("not as recorded");
        }
        return next;
    }

    private Exchange record(HttpExchange exchange, String address) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String path = exchange.getRequestURI().toString();
        RequestBuilder request =
                RequestBuilder.create(exchange.getRequestMethod()).setUri(address + path);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
        FRAMING.forEach(headers::remove);
        headers.forEach(request::addHeader);
        request.setEntity(body.length == 0 ? null : new ByteArrayEntity(body));
        try (CloseableHttpResponse response = client.execute(request.build())) {
            Exchange recorded = new Exchange(
                    exchange.getRequestMethod(),
                    path,
                    headers,
                    new String(body, StandardCharsets.UTF_8),
                    response.getStatusLine().getStatusCode(),
                    List.of(response.getAllHeaders()),
                    EntityUtils.toString(response.getEntity(), StandardCharsets.UTF_8));
            exchanges.add(recorded);
            return recorded;
        }
    }

    private static void answer(HttpExchange exchange, Exchange recorded) throws IOException {
        for (Header header : recorded.replyHeaders()) {
            if (!FRAMING.contains(header.getName().toLowerCase(Locale.ROOT))) {
                exchange.getResponseHeaders().add(header.getName(), header.getValue());
            }
        }
        byte[] reply = recorded.reply().getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(recorded.status(), reply.length == 0 ? -1 : reply.length);
        exchange.getResponseBody().write(reply);
    }
}
