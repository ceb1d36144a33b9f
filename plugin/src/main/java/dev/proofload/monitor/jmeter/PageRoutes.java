package dev.proofload.monitor.jmeter;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.proofload.monitor.export.RunServer;
import dev.proofload.report.LivePage;
import dev.proofload.run.RunSoFar;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers for the live page and its updates, and knows whether anyone is watching. Safe for any thread. */
final class PageRoutes {
    static final String PAGE = "/live";

    private static final Logger LOG = LoggerFactory.getLogger(PageRoutes.class);
    private static final String POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
            + " img-src data:; connect-src 'self'; frame-ancestors 'none'";

    /** An open page asks every second. One that has been silent for this long is taken as closed. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration FOR_OTHER_VIEWERS = Duration.ofMillis(2500);

    private final SharedRendering page;
    private final SharedRendering update;
    private final boolean onLoopback;
    private final AtomicInteger answering = new AtomicInteger();
    private final AtomicBoolean warned = new AtomicBoolean();
    private final CompletableFuture<Long> verdictFirstSent = new CompletableFuture<>();
    private volatile long lastAnswer = System.nanoTime() - PATIENCE.toNanos();

    PageRoutes(RunSoFar run, InetAddress address) {
        page = new SharedRendering(run, LivePage::html);
        update = new SharedRendering(run, LivePage::update);
        onLoopback = address.isLoopbackAddress();
    }

    Map<String, HttpHandler> routes() {
        HttpHandler updates = exchange -> serve(exchange, update, "application/json");
        return Map.of("/", this::servePage, PAGE, this::servePage, "/" + LivePage.UPDATES, updates);
    }

    void servePage(HttpExchange exchange) throws IOException {
        serve(exchange, page, "text/html; charset=utf-8");
    }

    /** Call once the run is judged. Returns at once when no page is open. */
    void letViewersSeeVerdict() {
        if (answering.get() == 0 && System.nanoTime() - lastAnswer >= PATIENCE.toNanos()) {
            return;
        }
        // Viewers cannot be told apart, so after the first the others get time for their next request.
        long sent = verdictFirstSent
                .completeOnTimeout(System.nanoTime(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        Uninterruptibles.sleepUninterruptibly(
                sent + FOR_OTHER_VIEWERS.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private void serve(HttpExchange exchange, SharedRendering rendering, String type) throws IOException {
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Content-Security-Policy", POLICY);
        if (onLoopback && !namesThisMachine(exchange.getRequestHeaders().getFirst("Host"))) {
            refuse(exchange, 403, "Open this page as localhost or by its IP address. See prometheus.ip.");
            return;
        }
        answering.incrementAndGet();
        try {
            SharedRendering.Rendered rendered = rendering.get();
            RunServer.send(exchange, 200, type, rendered.body());
            if (rendered.ended()) {
                verdictFirstSent.complete(System.nanoTime());
            }
        } catch (RuntimeException e) {
            if (warned.compareAndSet(false, true)) {
                LOG.warn("Could not draw the live page", e);
            }
            refuse(exchange, 503, "The page could not be drawn just now, and jmeter.log says why. The run goes on.");
        } finally {
            lastAnswer = System.nanoTime();
            answering.decrementAndGet();
        }
    }

    /** A web site can point a name of its own at loopback, and its scripts could then read the page. */
    private static boolean namesThisMachine(@Nullable String header) {
        try {
            String host = HostAndPort.fromString(Objects.toString(header, "")).getHost();
            return InetAddresses.isInetAddress(host)
                    || host.toLowerCase(Locale.ROOT).equals("localhost");
        } catch (IllegalArgumentException notAHost) {
            return false;
        }
    }

    private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
        RunServer.send(exchange, status, "text/plain; charset=utf-8", (why + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
