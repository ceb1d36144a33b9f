package dev.proofload.bench.http;

import dev.proofload.bench.CpuCost;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Nginx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** An nginx that answers at once. It is the witness of how many requests came, and of when the first did. */
final class Target implements AutoCloseable {
    /** What the page of 100 bytes contains. */
    static final String TEXT = "Welcome";

    private static final String CONFIGURATION = """
            keepalive_requests 1000000000;
            log_format time $msec;
            map $connection_requests $first { 1 1; default 0; }
            server {
              listen 127.0.0.1:%d backlog=4096;
              access_log connections.log time if=$first;
              location = / { default_type text/plain; return 200 '%s'; }
              location = /order { default_type application/json; return 200 '%s'; }
              location = /status { access_log off; stub_status; }
            }
            """;

    private final int port = Ports.free();
    private final Nginx nginx = new Nginx(CONFIGURATION.formatted(port, StringUtils.center(TEXT, 100, '.'), order()));

    Target() throws IOException {}

    String url() {
        return "http://127.0.0.1:" + port + "/";
    }

    long requests() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write("GET /status HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            String status = new String(socket.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
            return Long.parseLong(StringUtils.split(StringUtils.substringAfter(status, "handled requests"))[2]);
        }
    }

    /** How many connections have had a reply. */
    int connections() throws IOException {
        return nginx.log("connections.log").size();
    }

    /** Waits until this many connections have had a reply, and tells when the last of them did. */
    Instant awaitConnections(int count) throws IOException {
        for (long end = System.nanoTime() + Duration.ofSeconds(40).toNanos(); System.nanoTime() - end < 0; ) {
            List<String> times = nginx.log("connections.log");
            if (times.size() >= count) {
                return Instant.ofEpochMilli(Long.parseLong(times.get(count - 1).replace(".", "")));
            }
            CpuCost.pause(Duration.ofMillis(20));
        }
        throw new IllegalStateException("nginx has answered " + connections() + " connections, not " + count);
    }

    /** JSON of 1 KB, with what is checked at its end. */
    private static String order() {
        String item =
                "{\"sku\":\"BK-1042\",\"title\":\"A book of some length\",\"count\":2,\"price\":12.5,\"gift\":false}";
        return "{\"id\":4711,\"items\":[" + StringUtils.repeat(item, ",", 12) + "],\"status\":\"paid\"}";
    }

    @Override
    public void close() {
        nginx.close();
    }
}
