package dev.proofload.run.generator;

import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.run.recorder.Meters;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Each engine's part in a run and its health, since one that lags would vanish in the mean of many. */
public final class EnginesSection implements Section {
    private static final String FOLDER = "engine.folder";
    private static final String SAMPLES = "engine.samples";
    private static final String ERRORS = "engine.errors";
    private static final String LAG_MAX = "engine.lagMax";
    private static final String TAG = "engine";

    /** @param folder where its results.jtl is, on its own machine */
    record Part(
            long count,
            long errors,
            double lagMax,
            double stalledPercent,
            double cpuPercent,
            double gcPercent,
            double heapUsed,
            String folder) {}

    public static void introduce(Meters meters, String engine, String folder) {
        meters.example(named(FOLDER, engine), folder);
    }

    /** Repeats under an engine's name what must still be told apart once its tally is merged with the others'. */
    public static void attribute(Tally tally, String engine) {
        Measures measures = tally.measures();
        Outcomes total = tally.total();
        measures.count(named(SAMPLES, engine), total.count());
        measures.count(named(ERRORS, engine), total.errors());
        for (String counter : List.of(
                GeneratorSection.WATCHED_MICROS,
                GeneratorSection.STALLED_MILLIS,
                GeneratorSection.CPU_MICROS,
                GeneratorSection.GC_MILLIS)) {
            measures.count(named(counter, engine), measures.counter(counter));
        }
        for (String gauge : List.of(GeneratorSection.CORES, GeneratorSection.HEAP)) {
            measures.gauge(gauge).ifPresent(readings -> measures.read(named(gauge, engine), readings));
        }
        Distribution lag = measures.distribution(GeneratorSection.LAG);
        if (lag.count() > 0) {
            measures.read(named(LAG_MAX, engine), Gauge.of(lag.max()));
        }
    }

    static List<String> engines(Measures whole) {
        return whole.names(FOLDER).stream()
                .map(name -> MeasureName.parse(name).tag(TAG))
                .toList();
    }

    @Override
    public Set<String> claims() {
        return Set.of("engine");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        Measures measured = aggregate.measured().tally().measures();
        Map<String, Object> figures = new LinkedHashMap<>();
        List<Finding> findings = new ArrayList<>();
        List<List<Object>> rows = new ArrayList<>();
        List<List<Object>> folders = new ArrayList<>();
        for (String engine : engines(whole)) {
            GeneratorHealth health = GeneratorHealth.of(
                    measured,
                    name -> named(name, engine),
                    measured.gauge(named(LAG_MAX, engine)).map(Gauge::max).orElse(Double.NaN));
            Part part = new Part(
                    measured.counter(named(SAMPLES, engine)),
                    measured.counter(named(ERRORS, engine)),
                    health.lagMax(),
                    health.stalledPercent(),
                    health.cpuPercent(),
                    health.gcPercent(),
                    health.heapUsed(),
                    whole.examples(named(FOLDER, engine)).stream()
                            .map(Example::text)
                            .findFirst()
                            .orElse(""));
            figures.put(engine, part);
            findings.addAll(health.findings("Engine " + engine, info.smoke()));
            rows.add(List.of(
                    engine,
                    part.count(),
                    part.errors(),
                    part.lagMax(),
                    part.stalledPercent(),
                    part.cpuPercent(),
                    part.gcPercent(),
                    part.heapUsed() / (1 << 20)));
            folders.add(List.of(engine, part.folder()));
        }
        if (figures.isEmpty()) {
            return Optional.empty();
        }
        List<String> columns = List.of(
                "Engine",
                "Samples",
                "Errors",
                "Lag max (ms)",
                "Stalled (%)",
                "CPU (%)",
                "GC pauses (%)",
                "Most heap (MB)");
        return Optional.of(new SectionReport(
                "engines",
                "Engines",
                "",
                figures,
                Map.of(),
                findings,
                List.of(new Block.Table("Each engine's part and health", columns, rows)),
                List.of(new Block.Table("Where the samples and logs are", List.of("Engine", "Its folder"), folders))));
    }

    private static String named(String measure, String engine) {
        return MeasureName.tagged(measure, TAG, engine);
    }
}
