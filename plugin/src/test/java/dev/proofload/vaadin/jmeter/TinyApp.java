package dev.proofload.vaadin.jmeter;

import com.sun.net.httpserver.Headers;
import dev.proofload.testing.Plans;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** The least that answers as a Vaadin app does: a page that says Hello. It notes the headers of each page load. */
final class TinyApp implements AutoCloseable {
    private static final String INIT = """
            {"appConfig": {"v-uiId": 0, "heartbeatInterval": 1, "uidl": {"syncId": 0, "clientId": 0,
              "Vaadin-Security-Key": "key", "constants": {"c": {}}, "changes": [
                {"node": 1, "type": "put", "feat": 0, "key": "tag", "value": "body"},
                {"node": 1, "type": "put", "feat": 4, "key": "ui-navigate", "value": "c"},
                {"node": 1, "type": "splice", "feat": 2, "index": 0, "addNodes": [2]},
                {"node": 2, "type": "put", "feat": 0, "key": "tag", "value": "h1"},
                {"node": 2, "type": "splice", "feat": 2, "index": 0, "addNodes": [3]},
                {"node": 3, "type": "put", "feat": 7, "key": "text", "value": "Hello"}]}}}
            """;

    final List<Headers> pageLoads = new CopyOnWriteArrayList<>();
    final List<String> routes = new CopyOnWriteArrayList<>();
    final WebServer server = new WebServer();
    final int port;

    TinyApp() throws IOException {
        AtomicInteger messages = new AtomicInteger();
        port = URI.create(server.page("/", 200, exchange -> {
                    String query = Objects.toString(exchange.getRequestURI().getQuery(), "");
                    if (query.startsWith("v-r=init")) {
                        return INIT;
                    }
                    if (query.startsWith("v-r=")) {
                        int id = messages.incrementAndGet();
                        return "for(;;);[{\"syncId\": -1, \"clientId\": " + id + "}]";
                    }
                    pageLoads.add(exchange.getRequestHeaders());
                    routes.add(exchange.getRequestURI().toString());
                    exchange.getResponseHeaders().add("Set-Cookie", "visit=" + pageLoads.size() + "; Path=/");
                    return "<html><head><base href='/'></head></html>";
                }))
                .getPort();
    }

    VaadinSession session(String... settings) {
        return Plans.element(
                Plans.element(new VaadinSession(), "App", "host=127.0.0.1", "port=" + port), "App", settings);
    }

    static VaadinStep open(String route, String... settings) {
        return Plans.element(
                Plans.element(new VaadinStep(), "", "action=open", "value=" + route), "Open " + route, settings);
    }

    List<String> header(String name) {
        return pageLoads.stream()
                .map(headers -> Objects.toString(headers.getFirst(name), ""))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
