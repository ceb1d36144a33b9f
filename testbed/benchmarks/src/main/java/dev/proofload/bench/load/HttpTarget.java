package dev.proofload.bench.load;

import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A server that answers at once, in a process of its own so that its CPU is not counted. It prints its URL. */
public final class HttpTarget {
    static final String READY = "ready";

    private HttpTarget() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("sun.net.httpserver.maxIdleConnections", "20000");
        try (WebServer server = new WebServer()) {
            System.out.println(server.page("/", 200, exchange -> "x".repeat(100)) + " " + READY);
            TimeUnit.MINUTES.sleep(20);
        }
    }
}
