package dev.proofload.monitor.resources;

import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Tally;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What one target's endpoint told over some stretch of a run. NaN is "not measured". */
record Readings(String target, Measures measures) {
    /** The mean is in milliseconds. */
    record Timer(long count, double mean) {}

    /** Every monitored target of these measures, in the user's order. */
    static List<Readings> all(Measures measures) {
        return measures.names(Names.PREFIX + Names.POSITION + ";").stream()
                .sorted(Comparator.comparingDouble(
                        name -> measures.gauge(name).map(Gauge::min).orElse(0.0)))
                .map(name -> new Readings(MeasureName.parse(name).tag("target"), measures))
                .toList();
    }

    /** The same target over another stretch. */
    Readings in(Tally tally) {
        return new Readings(target, tally.measures());
    }

    Optional<Gauge> gauge(Resource resource) {
        return measures.gauge(resource.measure(target));
    }

    double mean(Resource resource) {
        return gauge(resource).map(Gauge::mean).orElse(Double.NaN);
    }

    boolean has(Resource resource) {
        return gauge(resource).isPresent();
    }

    List<Resource> resources() {
        return Stream.of(Resource.values()).filter(this::has).toList();
    }

    boolean isExporter() {
        return measures.gauge(Names.of(Names.EXPORTER, target)).isPresent();
    }

    long count(String what) {
        return measures.counter(Names.of(what, target));
    }

    Map<String, Timer> timers() {
        Map<String, Timer> timers = new TreeMap<>();
        for (String name : named(Names.TIMER_CALLS)) {
            long calls = measures.counter(Names.of(Names.TIMER_CALLS, target, name));
            double millis = measures.counter(Names.of(Names.TIMER_MICROS, target, name)) / 1000.0;
            timers.put(name, new Timer(calls, calls == 0 ? Double.NaN : millis / calls));
        }
        return timers;
    }

    Map<String, Gauge> series() {
        Map<String, Gauge> series = new TreeMap<>();
        for (String name : named(Names.SERIES)) {
            measures.gauge(Names.of(Names.SERIES, target, name)).ifPresent(gauge -> series.put(name, gauge));
        }
        return series;
    }

    /** The means under their keys in the summary; what was not measured is left out. */
    Map<String, Object> figures(double users) {
        Map<String, Object> figures = new LinkedHashMap<>();
        resources().forEach(resource -> figures.put(resource.key, mean(resource)));
        if (has(Resource.CPU)) {
            figures.put("cpuPercentPerUser", mean(Resource.CPU) / users);
        }
        if (has(Resource.HEAP_USED)) {
            figures.put("heapPerUser", mean(Resource.HEAP_USED) / users);
        }
        Map<String, Object> series = new TreeMap<>();
        series().forEach((name, gauge) ->
                series.put(name, new TreeMap<>(Map.of("mean", gauge.mean(), "max", gauge.max()))));
        figures.put("timers", timers());
        figures.put("series", series);
        return figures;
    }

    private List<String> named(String what) {
        return measures.names(Names.of(what, target) + ";").stream()
                .map(name -> MeasureName.parse(name).tag("name"))
                .toList();
    }
}
