package dev.proofload.run.generator;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Numbers;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** How one generator, or all together, stood up to the load. Shares are percentages of the time under load. */
record GeneratorHealth(
        double watchedMillis, long stalledMillis, double lagMax, double cpuPercent, double gcPercent, double heapUsed) {
    private static final double MOST_STALLED_PERCENT = 10;

    /** One hiccup as the JVM starts up must not condemn a short run. */
    private static final long LEAST_STALLED_MILLIS = 1000;

    private static final double BUSY_CPU_PERCENT = 85;
    private static final double BUSY_GC_PERCENT = 5;
    private static final double SHORTEST_SECONDS = 3;

    /** @param named gives the name under which this generator's measure is found */
    static GeneratorHealth of(Measures measures, UnaryOperator<String> named, double lagMax) {
        double watchedMillis = measures.counter(named.apply(GeneratorSection.WATCHED_MICROS)) / 1000.0;
        double cores = measures.gauge(named.apply(GeneratorSection.CORES))
                .map(Gauge::mean)
                .orElse(Double.NaN);
        return new GeneratorHealth(
                watchedMillis,
                measures.counter(named.apply(GeneratorSection.STALLED_MILLIS)),
                lagMax,
                measures.counter(named.apply(GeneratorSection.CPU_MICROS)) / 10.0 / watchedMillis / cores,
                measures.counter(named.apply(GeneratorSection.GC_MILLIS)) * 100.0 / watchedMillis,
                measures.gauge(named.apply(GeneratorSection.HEAP))
                        .map(Gauge::max)
                        .orElse(Double.NaN));
    }

    double stalledPercent() {
        return stalledMillis * 100.0 / watchedMillis;
    }

    /** @param who starts each sentence */
    List<Finding> findings(String who, boolean smoke) {
        List<Finding> findings = new ArrayList<>();
        if (stalledPercent() >= MOST_STALLED_PERCENT && stalledMillis >= LEAST_STALLED_MILLIS) {
            findings.add(new Finding(
                    smoke ? Effect.NOTE : Effect.GENERATOR_LIMIT,
                    "generator-lag",
                    who + " was the limit: its threads woke " + GeneratorSection.HIGH_LAG_MILLIS
                            + " ms late or more for "
                            + Numbers.format(stalledPercent()) + "% of the run, at worst " + Numbers.format(lagMax)
                            + " ms, and the response times include that. Use fewer users, a machine of its own, or"
                            + " more engines."));
        }
        if (watchedMillis < SHORTEST_SECONDS * 1000 || smoke) {
            return findings;
        }
        if (cpuPercent >= BUSY_CPU_PERCENT) {
            findings.add(Finding.note(
                    "generator-cpu",
                    who + " used " + Numbers.format(cpuPercent) + "% of its processors, so it may have set the"
                            + " pace. Give it more cores, or use more engines."));
        }
        if (gcPercent >= BUSY_GC_PERCENT) {
            findings.add(Finding.note(
                    "generator-gc",
                    who + " paused for garbage collection for " + Numbers.format(gcPercent)
                            + "% of the run. Give it a larger heap."));
        }
        return findings;
    }
}
