package dev.proofload.monitor.jmeter;

import com.github.johrstrom.collector.JMeterCollectorRegistry;
import dev.proofload.settings.Secrets;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Map<String, Set<List<String>>> admitted = new HashMap<>();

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

    synchronized List<MetricFamilySamples> collect() {
        hold();
        Map<String, MetricFamilySamples> byName = new TreeMap<>();
        held.forEach(collector -> collector.collect().forEach(family -> byName.put(family.name, family)));
        Collections.list(registry.metricFamilySamples()).forEach(family -> byName.put(family.name, family));
        return byName.values().stream().map(this::cappedAndMasked).toList();
    }

    private MetricFamilySamples cappedAndMasked(MetricFamilySamples family) {
        Set<List<String>> known = admitted.computeIfAbsent(family.name, absent -> new HashSet<>());
        Map<List<Object>, MetricFamilySamples.Sample> kept = new LinkedHashMap<>();
        for (MetricFamilySamples.Sample sample : family.samples) {
            List<String> own = IntStream.range(0, sample.labelNames.size())
                    .filter(index -> !StringUtils.equalsAny(sample.labelNames.get(index), "le", "quantile"))
                    .mapToObj(sample.labelValues::get)
                    .toList();
            if (known.contains(own) || (known.size() < MOST_LABEL_SETS && known.add(own))) {
                List<String> shown =
                        sample.labelValues.stream().map(secrets::mask).toList();
                kept.putIfAbsent(
                        List.of(sample.name, shown),
                        new MetricFamilySamples.Sample(sample.name, sample.labelNames, shown, sample.value));
            }
        }
        return new MetricFamilySamples(family.name, family.type, family.help, List.copyOf(kept.values()));
    }
}
