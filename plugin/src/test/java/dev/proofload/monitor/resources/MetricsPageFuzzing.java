package dev.proofload.monitor.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;

/** An endpoint's page, whose first line doubles as the selectors that are looked for on it. */
public final class MetricsPageFuzzing {
    private MetricsPageFuzzing() {}

    public static void read(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        MetricsPage page = new MetricsPage(text);
        ScrapePair change = new ScrapePair(new MetricsPage(text.substring(0, text.length() / 2)), page, 1);
        Resource.readAll(change);
        for (Selector selector : Selector.parseAll(text.lines().findFirst().orElse(""))) {
            selector.timerOn(page);
            assertThat(page.samples(selector.metric())).allMatch(sample -> Double.isFinite(sample.value()));
        }
    }
}
