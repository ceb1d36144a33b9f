package dev.proofload.bench.load;

import dev.proofload.bench.ForkedServer;
import dev.proofload.testing.WebServer;
import java.io.IOException;

/** A server that answers at once. */
public final class HttpTarget {
    private HttpTarget() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
        try (WebServer server = new WebServer()) {
            ForkedServer.serve(server.page("/", 200, exchange -> "x".repeat(100)));
        }
    }
}
