package dev.proofload.monitor.export;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.prometheus.client.Collector.MetricFamilySamples;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Answers Prometheus's scrapes, and knows when one has taken the final series. Safe for any thread. */
public final class MetricsRoute implements HttpHandler {
    private final Supplier<List<MetricFamilySamples>> series;
    private final CompletableFuture<Boolean> lastScrape = new CompletableFuture<>();
    private volatile boolean scraped;

    public MetricsRoute(Supplier<List<MetricFamilySamples>> series) {
        this.series = series;
    }

    /** Whether anyone has scraped it, and has yet to see the final series. */
    public boolean expectsScrape() {
        return scraped && !lastScrape.isDone();
    }

    /** Whether a scrape took the final series within this time. */
    public boolean awaitLastScrape(Duration longestWait) {
        return lastScrape
                .completeOnTimeout(false, longestWait.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        scraped = true;
        List<MetricFamilySamples> families = series.get();
        StringWriter text = new StringWriter();
        TextFormat.write004(text, Collections.enumeration(families));
        RunServer.send(
                exchange, 200, TextFormat.CONTENT_TYPE_004, text.toString().getBytes(StandardCharsets.UTF_8));
        if (RunCollector.areFinal(families)) {
            lastScrape.complete(true);
        }
    }
}
