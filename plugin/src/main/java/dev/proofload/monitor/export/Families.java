package dev.proofload.monitor.export;

import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One scrape's series, each with the prefix and the labels that all of ours have. For one thread. */
final class Families {
    private final Map<String, String> common;
    private final Map<String, MetricFamilySamples> byName = new LinkedHashMap<>();

    Families(Map<String, String> common) {
        this.common = common;
    }

    void gauge(String name, String help, Map<String, String> labels, double value) {
        add(Collector.Type.GAUGE, name, "", help, labels, value);
    }

    void counter(String name, String help, Map<String, String> labels, double value) {
        add(Collector.Type.COUNTER, name + "_total", "", help, labels, value);
    }

    void histogramPart(String name, String part, String help, Map<String, String> labels, double value) {
        add(Collector.Type.HISTOGRAM, name + "_seconds", part, help, labels, value);
    }

    List<MetricFamilySamples> list() {
        return List.copyOf(byName.values());
    }

    private void add(
            Collector.Type type, String name, String part, String help, Map<String, String> labels, double value) {
        Map<String, String> all = new LinkedHashMap<>(common);
        all.putAll(labels);
        MetricFamilySamples family = byName.computeIfAbsent(
                "proofload_" + name, full -> new MetricFamilySamples(full, type, help, new ArrayList<>()));
        family.samples.add(new MetricFamilySamples.Sample(
                family.name + part, List.copyOf(all.keySet()), List.copyOf(all.values()), value));
    }
}
