package dev.proofload.run.generator;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Failures;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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

    private static final int TIME_WAIT_SECONDS = 60;
    private static final String MORE_PORTS =
            "widen net.ipv4.ip_local_port_range, or spread the load over more engines.";
    private static final String MORE_DESCRIPTORS = "Raise the limit with ulimit -n.";

    @Override
    public Set<String> claims() {
        return Set.of("generator");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures measures = aggregate.measured().tally().measures();
        Measures whole = aggregate.whole().tally().measures();
        Optional<Gauge> ports = whole.gauge(PORTS);
        if (ports.isEmpty()) {
            return Optional.empty();
        }
        Distribution lag = measures.distribution(LAG);
        GeneratorHealth health = GeneratorHealth.of(measures, name -> name, lag.max());
        double stalled = health.stalledPercent();
        double cpu = health.cpuPercent();
        double gc = health.gcPercent();
        double heap = health.heapUsed();

        List<Finding> findings =
                new ArrayList<>(exhaustion(aggregate, ports.get().min()));
        if (EnginesSection.engines(whole).isEmpty()) {
            findings.addAll(health.findings("The generator", info.smoke()));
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
