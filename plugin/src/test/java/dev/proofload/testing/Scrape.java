package dev.proofload.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a metrics endpoint answered. */
public record Scrape(String text) {
    public static Scrape of(String host, int port) throws IOException {
        try (InputStream in =
                URI.create("http://" + host + ":" + port + "/metrics").toURL().openStream()) {
            return new Scrape(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /** Scrapes a run on loopback as Prometheus would, until an answer holds the verdict. */
    public static Scrape last(int port) {
        return until("127.0.0.1", port, "proofload_verdict{");
    }

    public static Scrape until(String host, int port, String part) {
        return await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(100))
                .ignoreExceptions()
                .until(() -> of(host, port), scrape -> scrape.text().contains(part));
    }

    /** The lines of this name that hold all these parts, such as {@code outcome="failure"}. */
    public List<String> lines(String name, String... parts) {
        return text.lines()
                .filter(line -> line.startsWith(name + "{") && Stream.of(parts).allMatch(line::contains))
                .toList();
    }

    /** NaN when there is no such series. */
    public double sum(String name, String... parts) {
        return lines(name, parts).stream()
                .mapToDouble(line -> Double.parseDouble(StringUtils.substringAfterLast(line, " ")))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }
}
