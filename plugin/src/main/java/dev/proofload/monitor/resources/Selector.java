package dev.proofload.monitor.resources;

import dev.proofload.settings.Parsers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A metric that the user named. Its series that have these labels are added up.
 *
 * @param name what the summary and limits call it
 */
public record Selector(String name, String metric, Map<String, String> labels) {
    private static final int MOST = 50;
    private static final Pattern START =
            Pattern.compile("[\\s,]*+(?:([\\w.]++)\\s*+=\\s*+)?([a-zA-Z_:][\\w:.]*+)\\s*+");
    private static final String EXPECTED =
            "metrics split by commas, such as jobs_queued,save=http_server_requests_seconds{uri=\"/orders\"}";

    public static List<Selector> parseAll(String text) {
        Map<String, Selector> byName = new LinkedHashMap<>();
        String rest = text.strip();
        while (!rest.isEmpty()) {
            Matcher start = START.matcher(rest);
            if (!start.lookingAt()) {
                throw Parsers.unexpected(text, EXPECTED);
            }
            MetricsPage.Labels labels = rest.startsWith("{", start.end())
                    ? MetricsPage.Labels.read(rest, start.end()).orElseThrow(() -> Parsers.unexpected(text, EXPECTED))
                    : new MetricsPage.Labels(Map.of(), start.end());
            String name = Objects.requireNonNullElse(start.group(1), start.group(2));
            // Micrometer's own names have dots where Prometheus's have underscores.
            Selector selector = new Selector(name, start.group(2).replace('.', '_'), labels.values());
            if (byName.put(name, selector) != null || byName.size() > MOST) {
                throw Parsers.unexpected(
                        text, "at most " + MOST + " metrics, each with a name of its own (name=metric)");
            }
            rest = rest.substring(labels.end()).strip();
            if (!rest.isEmpty() && !rest.startsWith(",")) {
                throw Parsers.unexpected(text, EXPECTED);
            }
        }
        return List.copyOf(byName.values());
    }

    /** The summary or histogram of times that is meant, if the page has one. */
    Optional<String> timerOn(MetricsPage page) {
        return Stream.of(metric, metric + "_seconds")
                .filter(timer -> !namesAQuantile())
                .filter(timer ->
                        StringUtils.endsWithAny(timer, "_seconds", "_milliseconds") && page.has(timer + "_sum"))
                .findFirst();
    }

    /** A summary or histogram is meant as a whole, since adding up its quantiles would mean nothing. */
    boolean isDistributionOn(MetricsPage page) {
        return !namesAQuantile() && page.isDistribution(metric);
    }

    private boolean namesAQuantile() {
        return labels.containsKey("quantile");
    }

    /** Micrometer adds _total to a counter's name, and its unit to a gauge's. */
    String seriesOn(MetricsPage page) {
        if (page.has(metric)) {
            return metric;
        }
        List<String> withUnit = page.names().stream()
                .filter(name -> StringUtils.substringBeforeLast(name, "_").equals(metric))
                .toList();
        return withUnit.size() == 1 ? withUnit.get(0) : metric + "_total";
    }

    double sum(MetricsPage page, String series) {
        return page.sum(
                sample -> labels.entrySet().stream()
                        .allMatch(wanted -> sample.label(wanted.getKey()).equals(wanted.getValue())),
                series);
    }
}
