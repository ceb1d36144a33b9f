package dev.proofload.monitor.export;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.proofload.run.Daemons;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Serves {@code /metrics}. Scrapes run on threads of its own, each for a limited time, so none can hold up another. */
public final class Endpoint implements AutoCloseable {
    private static final int MOST_SCRAPERS = 16;
    private static final long LONGEST_SCRAPE_SECONDS = 10;

    private final HttpServer server;
    private final Supplier<List<MetricFamilySamples>> series;
    private final ExecutorService scrapers = Executors.newFixedThreadPool(MOST_SCRAPERS, Daemons.named("metrics"));
    private final CompletableFuture<Boolean> lastScrape = new CompletableFuture<>();
    private volatile boolean scraped;

    /** @throws IOException when the address cannot be bound */
    public Endpoint(InetSocketAddress address, Supplier<List<MetricFamilySamples>> series) throws IOException {
        this.series = series;
        server = HttpServer.create(address, 0);
        server.createContext("/", this::serve);
        server.setExecutor(exchange -> {
            Future<?> running = scrapers.submit(exchange);
            // An interrupt closes the connection on which the thread is blocked.
            CompletableFuture.delayedExecutor(LONGEST_SCRAPE_SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> running.cancel(true));
        });
        server.start();
    }

    /** Whether anyone has scraped it, and has yet to see the final series. */
    public boolean expectsScrape() {
        return scraped && !lastScrape.isDone();
    }

    /** Whether a scrape took the final series within this time. */
    public boolean awaitLastScrape(Duration patience) {
        return lastScrape
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        server.stop(0);
        scrapers.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        boolean last;
        try (exchange) {
            boolean known =
                    Set.of("/", "/metrics").contains(exchange.getRequestURI().getPath());
            if (!known || !exchange.getRequestMethod().equals("GET")) {
                exchange.sendResponseHeaders(known ? 405 : 404, -1);
                return;
            }
            scraped = true;
            List<MetricFamilySamples> families = series.get();
            last = RunCollector.areFinal(families);
            StringWriter text = new StringWriter();
            TextFormat.write004(text, Collections.enumeration(families));
            byte[] body = text.toString().getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().set("Content-Type", TextFormat.CONTENT_TYPE_004);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
        if (last) {
            lastScrape.complete(true);
        }
    }
}
