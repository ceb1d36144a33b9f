package dev.proofload.run;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Block;
import dev.proofload.results.Distribution;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Failures;
import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Gauge;
import dev.proofload.results.Measures;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Section;
import dev.proofload.results.SectionReport;
import dev.proofload.results.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether the run measured the system or the generator. */
public final class GeneratorSection implements Section {
    /** Counters of HTTP replies that were looked at, and of those that closed their connection. */
    public static final String REPLIES_SEEN = "generator.repliesSeen";

    public static final String REPLIES_CLOSING = "generator.repliesClosing";
    public static final String LAG = "generator.lag";
    public static final String STALLED_MILLIS = "generator.stalledMillis";
    public static final String WATCHED_MICROS = "generator.watchedMicros";
    public static final String CPU_MICROS = "generator.cpuMicros";
    public static final String GC_MILLIS = "generator.gcMillis";
    public static final String CORES = "generator.cores";
    public static final String HEAP = "generator.heap";
    static final String PORTS = "generator.ports";
    static final long HIGH_LAG_MILLIS = 50;

    private static final double MOST_STALLED_PERCENT = 10;
    /** One hiccup as the JVM starts up must not condemn a short run. */
    private static final long LEAST_STALLED_MILLIS = 1000;

    private static final double BUSY_CPU_PERCENT = 85;
    private static final double BUSY_GC_PERCENT = 5;
    private static final double SHORTEST_SECONDS = 3;
    private static final int TIME_WAIT_SECONDS = 60;
    private static final String MORE_PORTS =
            "widen net.ipv4.ip_local_port_range, or spread the load over more engines.";
    private static final String MORE_DESCRIPTORS = "Raise the limit with ulimit -n.";

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures measures = aggregate.measured().tally().measures();
        Optional<Gauge> ports = aggregate.whole().tally().measures().gauge(PORTS);
        if (ports.isEmpty()) {
            return Optional.empty();
        }
        Distribution lag = measures.distribution(LAG);
        double watchedMillis = measures.counter(WATCHED_MICROS) / 1000.0;
        double cores = measures.gauge(CORES).map(Gauge::mean).orElse(Double.NaN);
        double cpu = measures.counter(CPU_MICROS) / 10.0 / watchedMillis / cores;
        double gc = measures.counter(GC_MILLIS) * 100.0 / watchedMillis;
        double stalled = measures.counter(STALLED_MILLIS) * 100.0 / watchedMillis;
        double heap = measures.gauge(HEAP).map(Gauge::max).orElse(Double.NaN);

        List<Finding> findings =
                new ArrayList<>(exhaustion(aggregate, ports.get().min()));
        if (stalled >= MOST_STALLED_PERCENT && measures.counter(STALLED_MILLIS) >= LEAST_STALLED_MILLIS) {
            findings.add(new Finding(
                    info.smoke() ? Effect.NOTE : Effect.GENERATOR_LIMIT,
                    "generator-lag",
                    "The generator was the limit: its threads woke " + HIGH_LAG_MILLIS + " ms late or more for "
                            + Numbers.format(stalled) + "% of the run, at worst " + Numbers.format(lag.max())
                            + " ms, and the response times include that. Use fewer users, a machine of its own, or"
                            + " more engines."));
        }
        if (watchedMillis >= SHORTEST_SECONDS * 1000 && !info.smoke()) {
            findings.addAll(strain(cpu, gc));
        }
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("lagP99", lag.percentile(99));
        figures.put("lagMax", lag.max());
        figures.put("stalledPercent", stalled);
        figures.put("cpuPercent", cpu);
        figures.put("gcPercent", gc);
        figures.put("heapUsed", heap);
        Block.Table table = new Block.Table(
                "The generator's own health",
                List.of("Lag p99 (ms)", "Lag max (ms)", "Stalled (%)", "CPU (%)", "GC pauses (%)", "Most heap (MB)"),
                List.of(List.of(lag.percentile(99), lag.max(), stalled, cpu, gc, heap / (1 << 20))));
        return Optional.of(new SectionReport(
                "generator", "Generator", "", figures, Map.of(), findings, List.of(), List.of(table)));
    }

    static List<Finding> predict(int users, long freeDescriptors, int ports) {
        List<Finding> warnings = new ArrayList<>();
        if (users > freeDescriptors) {
            warnings.add(Finding.note(
                    "descriptors-may-run-out",
                    "A connection for each of " + users + " users needs more file descriptors than the "
                            + freeDescriptors + " that are free. " + MORE_DESCRIPTORS));
        }
        if (users > ports) {
            warnings.add(Finding.note(
                    "ports-may-run-out",
                    "A connection for each of " + users + " users needs more local ports than the " + ports
                            + " there are for one target; " + MORE_PORTS));
        }
        return warnings;
    }

    private static List<Finding> strain(double cpuPercent, double gcPercent) {
        List<Finding> findings = new ArrayList<>();
        if (cpuPercent >= BUSY_CPU_PERCENT) {
            findings.add(Finding.note(
                    "generator-cpu",
                    "The generator used " + Numbers.format(cpuPercent) + "% of its processors, so it may have set the"
                            + " pace. Give it more cores, or use more engines."));
        }
        if (gcPercent >= BUSY_GC_PERCENT) {
            findings.add(Finding.note(
                    "generator-gc",
                    "The generator paused for garbage collection for " + Numbers.format(gcPercent)
                            + "% of the run. Give it a larger heap."));
        }
        return findings;
    }

    private static List<Finding> exhaustion(Aggregate aggregate, double ports) {
        List<Finding> findings = new ArrayList<>();
        Tally measured = aggregate.measured().tally();
        Map<ErrorKind, Failures> failures = measured.total().failures();
        Optional.ofNullable(failures.get(ErrorKind.PORT_EXHAUSTION))
                .ifPresent(failed -> findings.add(new Finding(
                        Effect.GENERATOR_LIMIT,
                        "ports-ran-out",
                        "The generator had no local port for " + Numbers.counted(failed.count(), "sample")
                                + ". Keep connections alive, " + MORE_PORTS)));
        Optional.ofNullable(failures.get(ErrorKind.FILE_DESCRIPTORS))
                .ifPresent(failed -> findings.add(new Finding(
                        Effect.GENERATOR_LIMIT,
                        "descriptors-ran-out",
                        "The generator had no file descriptor for " + Numbers.counted(failed.count(), "sample") + ". "
                                + MORE_DESCRIPTORS)));
        long seen = measured.measures().counter(REPLIES_SEEN);
        if (seen >= 5 && measured.measures().counter(REPLIES_CLOSING) >= seen * 0.9) {
            findings.add(Finding.note(
                    "connections-not-kept",
                    "The server closes every connection, so each request pays for a new one, and above about "
                            + Numbers.format(ports / TIME_WAIT_SECONDS)
                            + " a second the generator can run out of ports. Turn on keep-alive in the server and"
                            + " in the sampler."));
        }
        return findings;
    }
}
