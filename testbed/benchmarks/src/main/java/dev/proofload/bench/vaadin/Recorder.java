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
import java.util.stream.Stream;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.util.EntityUtils;

/** Stands in front of a server on loopback for one user, and keeps what passes. */
final class Recorder implements AutoCloseable {
    private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding", "connection");

    record ReplyHeader(String name, String value) {}

    record Exchange(
            String method,
            String path,
            Map<String, String> headers,
            String body,
            int status,
            List<ReplyHeader> replyHeaders,
            String reply) {

        void answer(HttpExchange exchange) throws IOException {
            replyHeaders.forEach(header -> exchange.getResponseHeaders().add(header.name(), header.value()));
            byte[] bytes = reply.getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    final List<Exchange> exchanges = new CopyOnWriteArrayList<>();

    private final CloseableHttpClient client = HttpClients.createMinimal();
    private final HttpServer server;

    Recorder(int port, String address) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                record(exchange, address).answer(exchange);
            }
        });
        server.start();
    }

    @Override
    public void close() throws IOException {
        server.stop(0);
        client.close();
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
                    Stream.of(response.getAllHeaders())
                            .filter(header -> !FRAMING.contains(header.getName().toLowerCase(Locale.ROOT)))
                            .map(header -> new ReplyHeader(header.getName(), header.getValue()))
                            .toList(),
                    EntityUtils.toString(response.getEntity(), StandardCharsets.UTF_8));
            exchanges.add(recorded);
            return recorded;
        }
    }
}
