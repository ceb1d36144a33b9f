package dev.proofload.system.monitor;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Real Prometheus and node_exporter, as {@code proofload monitoring} starts them, scraping one port for runs. */
final class Monitoring implements AutoCloseable {
    final int runPort = Ports.free();
    final String prometheus;
    final String nodeExporter;
    final Forked command;

    Monitoring(Map<String, String> environment) {
        Programs.need("prometheus");
        Programs.need("prometheus-node-exporter");
        int port = Ports.free();
        Command start = Product.proofload(
                "monitoring",
                "--run",
                "127.0.0.1:" + runPort,
                "--port",
                String.valueOf(port),
                "--grafana-port",
                String.valueOf(Ports.free()));
        environment.forEach(start::env);
        command = start.start();
        command.awaitConsole("Ready.");
        prometheus = "http://127.0.0.1:" + port;
        nodeExporter = StringUtils.substringBetween(command.console(), "node_exporter: ", "\n");
    }

    void awaitScraping() {
        await().atMost(Duration.ofMinutes(1)).until(() -> values("up").size() == 2);
    }

    List<Double> values(String query) throws IOException {
        List<Double> values = new ArrayList<>();
        ask("query?query=" + encoded(query))
                .path("result")
                .forEach(series -> values.add(number(series.at("/value/1"))));
        return values;
    }

    List<String> labels(String query, String label) throws IOException {
        return ask("query?query=" + encoded(query)).findValuesAsText(label);
    }

    /** Whether the query gives a number, as opposed to nothing or NaN, at any second since then. */
    boolean answersSince(Instant start, String query) throws IOException {
        JsonNode answer = ask("query_range?step=1&start=" + start.getEpochSecond() + "&end="
                + (Instant.now().getEpochSecond() + 1) + "&query=" + encoded(query));
        for (JsonNode series : answer.path("result")) {
            for (JsonNode point : series.path("values")) {
                if (Double.isFinite(number(point.get(1)))) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void close() {
        command.close();
    }

    private JsonNode ask(String request) throws IOException {
        return StrictJson.parse(IOUtils.toString(URI.create(prometheus + "/api/v1/" + request), StandardCharsets.UTF_8))
                .path("data");
    }

    private static double number(JsonNode text) {
        return Double.parseDouble(text.asText().replace("Inf", "Infinity"));
    }

    private static String encoded(String query) {
        return URLEncoder.encode(query, StandardCharsets.UTF_8);
    }
}
