package dev.proofload.monitor.export;

import dev.proofload.results.intervals.Interval;
import dev.proofload.run.LoadContext;
import io.prometheus.client.Collector;
import io.prometheus.client.Collector.MetricFamilySamples;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A run's {@code proofload_*} series, folded from the same intervals as its summary. The recorder's thread writes and
 * scrapers read, under one lock that no user takes and that is never held across I/O.
 */
public final class RunCollector extends Collector {
    private final LoadContext run;
    private final Map<String, String> identity;
    private final SampleSeries samples = new SampleSeries();
    private final MeasureSeries measures = new MeasureSeries();
    private boolean warmingUp;

    private RunCollector(LoadContext run) {
        this.run = run;
        identity = new TreeMap<>(Map.of("run", run.id(), "plan", run.info().plan()));
    }

    public static RunCollector of(LoadContext run) {
        RunCollector collector = new RunCollector(run);
        run.recorder().subscribe(collector::add);
        return collector;
    }

    /** The verdict comes after the last interval, and is read before the rest. */
    static boolean areFinal(List<MetricFamilySamples> families) {
        return families.stream().anyMatch(family -> family.name.equals("proofload_verdict"));
    }

    @Override
    public List<MetricFamilySamples> collect() {
        Families families = new Families(identity);
        families.gauge("users", "Live users.", Map.of(), run.recorder().users());
        run.verdict()
                .ifPresent(verdict -> families.gauge(
                        "verdict", "The verdict, once the run has ended.", Map.of("verdict", verdict.toString()), 1));
        synchronized (this) {
            families.gauge("warm_up", "1 while the warm-up lasts.", Map.of(), warmingUp ? 1 : 0);
            samples.addTo(families);
            measures.addTo(families);
        }
        return families.list();
    }

    private synchronized void add(Interval interval) {
        warmingUp = interval.warmUp();
        samples.add(interval);
        measures.add(interval);
    }
}
