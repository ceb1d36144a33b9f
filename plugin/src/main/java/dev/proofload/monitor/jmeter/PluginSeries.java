package dev.proofload.monitor.jmeter;

import com.github.johrstrom.collector.JMeterCollectorRegistry;
import dev.proofload.results.Printable;
import dev.proofload.settings.Secrets;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.slf4j.LoggerFactory;

/** The Prometheus plugin's series: its listeners', JMeter's threads and the JVM. Safe for any thread. */
final class PluginSeries {
    private static final int MOST_LABEL_SETS = 2000;

    private final JMeterCollectorRegistry registry = JMeterCollectorRegistry.getInstance();
    private final Secrets secrets;
    private final Set<Collector> held = new CopyOnWriteArraySet<>();
    private final Map<String, Map<List<String>, List<String>>> admitted = new HashMap<>();
    private long turnover;

    PluginSeries(Secrets secrets) {
        this.secrets = secrets;
    }

    /** A listener takes its collectors out of the registry when the run ends, which may be before the last scrape. */
    void hold() {
        try {
            if (FieldUtils.readField(registry, "registered", true) instanceof Map<?, ?> registered) {
                registered.values().forEach(collector -> held.add((Collector) collector));
            }
        } catch (IllegalAccessException | IllegalArgumentException e) {
            LoggerFactory.getLogger(PluginSeries.class).debug("The last scrape may lack the plugin's series", e);
        }
    }

    /** The plugin keeps its labels for good, so they are masked while the secrets in them are still known. */
    synchronized void maskBeforeForgotten() {
        if (secrets.turnover() != turnover) {
            turnover = secrets.turnover();
            collect();
        }
    }

    synchronized List<MetricFamilySamples> collect() {
        hold();
        Map<String, MetricFamilySamples> byName = new TreeMap<>();
        held.forEach(collector -> collector.collect().forEach(family -> byName.put(family.name, family)));
        Collections.list(registry.metricFamilySamples()).forEach(family -> byName.put(family.name, family));
        return byName.values().stream().map(this::cappedAndMasked).toList();
    }

    private MetricFamilySamples cappedAndMasked(MetricFamilySamples family) {
        Map<List<String>, List<String>> shownAs = admitted.computeIfAbsent(family.name, absent -> new HashMap<>());
        Map<List<Object>, MetricFamilySamples.Sample> kept = new LinkedHashMap<>();
        for (MetricFamilySamples.Sample sample : family.samples) {
            // The client puts a bucket's or a quantile's label last.
            List<String> names = sample.labelNames.stream()
                    .takeWhile(name -> !StringUtils.equalsAny(name, "le", "quantile"))
                    .toList();
            List<String> own = sample.labelValues.subList(0, names.size());
            if (shownAs.containsKey(own) || shownAs.size() < MOST_LABEL_SETS) {
                List<String> shown = new ArrayList<>(shownAs.computeIfAbsent(own, absent -> masked(names, own)));
                shown.addAll(sample.labelValues.subList(names.size(), sample.labelValues.size()));
                boolean addsUp = family.type != Collector.Type.GAUGE && !sample.labelNames.contains("quantile");
                kept.merge(
                        List.of(sample.name, shown),
                        new MetricFamilySamples.Sample(sample.name, sample.labelNames, shown, sample.value),
                        (one, other) -> addsUp
                                ? new MetricFamilySamples.Sample(
                                        one.name, one.labelNames, shown, one.value + other.value)
                                : one);
            }
        }
        return new MetricFamilySamples(family.name, family.type, family.help, List.copyOf(kept.values()));
    }

    /** A label may be a variable, under the variable's name. */
    private List<String> masked(List<String> names, List<String> values) {
        return IntStream.range(0, names.size())
                .mapToObj(at -> Printable.of(secrets.mask(names.get(at), values.get(at))))
                .toList();
    }
}
