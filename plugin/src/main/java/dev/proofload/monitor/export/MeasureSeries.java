package dev.proofload.monitor.export;

import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.generator.GeneratorSection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The series of the features' measures, named by rule so that no feature is known here. Not safe for several threads. */
final class MeasureSeries {
    static final int MOST_MEASURES = 1000;
    private static final long SHORTEST_GAP_MILLIS = 3000;

    private final Set<String> admitted = new HashSet<>();
    private final Map<String, Long> counters = new TreeMap<>();
    private final Map<String, Reading> gauges = new TreeMap<>();
    private final Map<String, Buckets> timers = new TreeMap<>();
    private long nowMillis;

    /** A gauge that has missed two of its usual readings is left out. One that was read once stands. */
    private record Reading(double value, long atMillis, long staleAtMillis) {
        Reading next(Reading fresh) {
            long usualGap = fresh.atMillis - atMillis;
            return new Reading(
                    fresh.value, fresh.atMillis, fresh.atMillis + Math.max(SHORTEST_GAP_MILLIS, usualGap * 5 / 2));
        }
    }

    /** Prometheus wants snake case, and times in seconds. */
    private record Exported(String name, double divisor, String help, Map<String, String> labels) {
        static Exported of(String measure) {
            MeasureName parsed = MeasureName.parse(measure);
            String base = parsed.base().equals(GeneratorSection.HEAP) ? parsed.base() + "Bytes" : parsed.base();
            double divisor = base.endsWith("Millis") ? 1e3 : base.endsWith("Micros") ? 1e6 : 1;
            Map<String, String> labels = new TreeMap<>();
            parsed.tags().forEach((tag, value) -> labels.put(snake(tag), value));
            String name = snake(base).replaceFirst("_(millis|micros)$", "_seconds");
            return new Exported(name, divisor, "The run's measure " + parsed.base() + ".", labels);
        }

        private static String snake(String name) {
            return name.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                    .replaceAll("[^A-Za-z0-9]+", "_")
                    .toLowerCase(Locale.ROOT);
        }
    }

    void add(Interval interval) {
        nowMillis = interval.atMillis();
        Measures measures = interval.tally().measures();
        measures.counters().forEach((name, amount) -> {
            if (admits(name)) {
                counters.merge(name, amount, Long::sum);
            }
        });
        for (String name : measures.names("")) {
            measures.gauge(name)
                    .filter(gauge -> admits(name))
                    .ifPresent(gauge ->
                            gauges.merge(name, new Reading(gauge.mean(), nowMillis, Long.MAX_VALUE), Reading::next));
            Distribution durations = measures.distribution(name);
            if (durations.count() > 0 && admits(name)) {
                timers.computeIfAbsent(name, absent -> new Buckets()).add(durations);
            }
        }
    }

    void addTo(Families families) {
        counters.forEach((measure, total) -> {
            Exported as = Exported.of(measure);
            families.counter(as.name(), as.help(), as.labels(), total.doubleValue() / as.divisor());
        });
        gauges.forEach((measure, reading) -> {
            if (nowMillis < reading.staleAtMillis()) {
                Exported as = Exported.of(measure);
                families.gauge(as.name(), as.help(), as.labels(), reading.value() / as.divisor());
            }
        });
        timers.forEach((measure, buckets) -> {
            Exported as = Exported.of(measure);
            buckets.addTo(families, as.name(), as.help(), as.labels());
        });
    }

    private boolean admits(String name) {
        return !name.startsWith(Measures.INTERNAL)
                && (admitted.contains(name) || (admitted.size() < MOST_MEASURES && admitted.add(name)));
    }
}
