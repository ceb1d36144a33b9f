package dev.proofload.atomicity;

import dev.proofload.atomicity.check.SweepCounts;
import dev.proofload.atomicity.check.WriteStatus;
import dev.proofload.atomicity.read.ReadMeasures;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether every write is on all participants or on none. Warm-up is no excuse, so it reads the whole run. */
public final class AtomicitySection implements Section {
    public static final String PREFIX = "atomicity.";
    public static final String WRITES = PREFIX + SweepCounts.WRITES;
    public static final String BACKLOG = PREFIX + "backlog";

    static final String VISIBLE = PREFIX + "visible";
    static final String STILL_MISSING = PREFIX + "stillMissing";
    static final String SKIPPED = PREFIX + "skipped";
    static final String RETRIES = PREFIX + "retries.";
    static final String EXAMPLE = PREFIX + "story.";
    static final String LEVEL = PREFIX + "level.";
    static final String SWEEPS_DUE = PREFIX + "sweepsDue";
    static final String SWEEPS_ENDED = PREFIX + "sweepsEnded";

    /** The counts that only the final sweep knows. */
    static final List<String> VERDICTS = Stream.of(
                    Stream.of(SweepCounts.CHECKED),
                    WriteStatus.ANOMALIES.stream().map(WriteStatus::key),
                    Stream.of(SweepCounts.LATE))
            .flatMap(names -> names)
            .toList();

    /** What became of the unknown writes. A stored run may lack these, and then they are not measured. */
    static final List<String> UNKNOWN_OUTCOMES = List.of(SweepCounts.UNKNOWN_COMMITTED, SweepCounts.UNKNOWN_ABSENT);

    private static final List<String> COUNTS = Stream.of(
                    List.of(SweepCounts.WRITES, "acknowledged", "refused", "unknown", "unchecked", "skipped"),
                    VERDICTS,
                    UNKNOWN_OUTCOMES)
            .flatMap(List::stream)
            .toList();

    /** With fewer, a p95 has under five writes beyond it. */
    private static final int FEWEST_FOR_A_PERCENTILE = 100;

    private static final Map<String, ToDoubleFunction<Figures>> TIMES = Map.of(
            "mean", Figures::mean,
            "p50", Figures::p50,
            "p90", Figures::p90,
            "p95", Figures::p95,
            "p99", Figures::p99,
            "max", Figures::max);

    @Override
    public Set<Metric> metrics() {
        return Stream.concat(
                        COUNTS.stream().map(AtomicitySection::countMetric),
                        TIMES.keySet().stream().map(AtomicitySection::timeMetric))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> claims() {
        return Set.of("atomicity");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        if (whole.names(WRITES).isEmpty()) {
            return Optional.empty();
        }
        boolean swept = whole.counter(SWEEPS_ENDED) == whole.counter(SWEEPS_DUE);
        Map<String, Long> counts = counts(whole, swept);
        Measures measured = aggregate.measured().tally().measures();
        double seconds = aggregate.measured().seconds();
        Figures visible = Figures.of(measured.distribution(VISIBLE), seconds);
        Figures stillMissing = Figures.of(measured.distribution(STILL_MISSING), seconds);
        boolean stoppedByTrial = count(counts, SweepCounts.WRITES) == 0
                && aggregate.whole().tally().findings().stream()
                        .anyMatch(finding -> finding.code().equals("participant-unreadable"));
        AtomicityTables tables = new AtomicityTables(whole);

        Map<String, Object> figures = new LinkedHashMap<>();
        COUNTS.forEach(name -> figures.put(name, counts.containsKey(name) ? (Object) counts.get(name) : Double.NaN));
        figures.put("visible", visible);
        figures.put("stillMissing", stillMissing);
        figures.put("backlog", whole.gauge(BACKLOG).map(Gauge::max).orElse(Double.NaN));
        figures.put("reads", whole.counter(ReadMeasures.READS));
        figures.put("participants", tables.participants());
        figures.put("levels", tables.levels());
        figures.put("examples", tables.examples());

        Map<Metric, Double> metrics = new HashMap<>();
        counts.forEach((name, count) -> metrics.put(countMetric(name), (double) count));
        if (visible.count() > 0) {
            TIMES.forEach((name, figure) -> metrics.put(timeMetric(name), figure.applyAsDouble(visible)));
        }
        return Optional.of(new SectionReport(
                "atomicity",
                "Atomicity",
                stoppedByTrial ? "" : headline(counts, swept, visible),
                figures,
                metrics,
                findings(counts, swept, stoppedByTrial, whole),
                tables.main(!LevelRows.of(aggregate).isEmpty()),
                tables.details(visible, stillMissing, aggregate.timeline())));
    }

    private static Map<String, Long> counts(Measures whole, boolean swept) {
        Map<String, Long> counts = new HashMap<>();
        for (Outcome outcome : Outcome.values()) {
            long count = whole.counter(PREFIX + outcome) - whole.counter(RETRIES + outcome);
            counts.put(outcome.toString(), count);
            counts.merge(SweepCounts.WRITES, count, Long::sum);
        }
        counts.put(SweepCounts.CHECKED, whole.counter(PREFIX + SweepCounts.CHECKED));
        counts.put("unchecked", count(counts, SweepCounts.WRITES) - count(counts, SweepCounts.CHECKED));
        // Each attempt at a retried write is followed or skipped by itself.
        counts.put("skipped", Math.min(count(counts, SweepCounts.WRITES), whole.counter(SKIPPED)));
        if (swept) {
            VERDICTS.forEach(name -> counts.put(name, whole.counter(PREFIX + name)));
            UNKNOWN_OUTCOMES.stream()
                    .filter(name -> whole.counters().containsKey(PREFIX + name))
                    .forEach(name -> counts.put(name, whole.counter(PREFIX + name)));
        }
        return counts;
    }

    private static String headline(Map<String, Long> counts, boolean swept, Figures visible) {
        String anomalies = WriteStatus.ANOMALIES.stream()
                .filter(kind -> count(counts, kind.key()) > 0)
                .map(kind -> Numbers.format((double) count(counts, kind.key())) + " " + kind.key())
                .collect(Collectors.joining(", "));
        long checked = count(counts, SweepCounts.CHECKED);
        String found = !anomalies.isEmpty() ? ": " + anomalies : swept && checked > 0 ? ", with no anomaly" : "";
        String writes = Numbers.counted(count(counts, SweepCounts.WRITES), "write");
        String sweep = swept || checked > 0
                ? Numbers.format((double) checked) + " of " + writes + " checked" + found + "."
                : writes + " made, which the final sweep has not checked.";
        return sweep + lateness(counts) + unknownWrites(counts) + timing(visible);
    }

    private static String lateness(Map<String, Long> counts) {
        long skipped = count(counts, "skipped");
        return skipped == 0
                ? ""
                : " " + Numbers.format((double) skipped) + (skipped == 1 ? " was" : " were")
                        + " not followed for lateness.";
    }

    private static String unknownWrites(Map<String, Long> counts) {
        long unknown = count(counts, Outcome.UNKNOWN.toString());
        return unknown == 0 || !counts.containsKey(SweepCounts.UNKNOWN_COMMITTED)
                ? ""
                : " Of " + Numbers.counted(unknown, "unknown write") + ", "
                        + Numbers.format((double) count(counts, SweepCounts.UNKNOWN_COMMITTED))
                        + " turned out committed and "
                        + Numbers.format((double) count(counts, SweepCounts.UNKNOWN_ABSENT)) + " absent everywhere.";
    }

    private static String timing(Figures visible) {
        String timed = Numbers.counted(visible.count(), "write");
        if (visible.count() >= FEWEST_FOR_A_PERCENTILE) {
            return " Of " + timed + " timed, 95% were visible everywhere within "
                    + Numbers.format(visible.p95(), Metric.Unit.MILLIS) + " of being sent.";
        }
        return visible.count() == 0
                ? ""
                : " With only " + timed + " timed, too few for a percentile, the slowest was visible everywhere within "
                        + Numbers.format(visible.max(), Metric.Unit.MILLIS) + " of being sent.";
    }

    private static List<Finding> findings(
            Map<String, Long> counts, boolean swept, boolean stoppedByTrial, Measures whole) {
        List<Finding> findings = new ArrayList<>();
        for (WriteStatus kind : WriteStatus.ANOMALIES) {
            long count = whole.counter(PREFIX + kind.key());
            if (count > 0) {
                String example = whole.examples(EXAMPLE + kind.key()).stream()
                        .findFirst()
                        .map(first -> " For example:\n" + first.text())
                        .orElse("");
                findings.add(Finding.fail(
                        "write-" + kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                        Numbers.counted(count, "write") + " ended " + kind.evidence() + "." + example));
            }
        }
        if (count(counts, Outcome.ACKNOWLEDGED.toString()) == 0 && !stoppedByTrial) {
            findings.add(Finding.inconclusive(
                    "no-acknowledged-write",
                    "No write was acknowledged, so the run proves nothing about atomicity. Check the address, and"
                            + " the assertion's rules for a commit."));
        }
        if (!swept) {
            findings.add(Finding.inconclusive(
                    "writes-not-swept",
                    "The run ended before its final sweep did, so no write was judged. The journal in the run's"
                            + " folder has the history up to then."));
        }
        if (count(counts, SweepCounts.LATE) > 0) {
            findings.add(Finding.note(
                    "writes-late",
                    Numbers.counted(count(counts, SweepCounts.LATE), "write")
                            + " came right only after settle had passed."
                            + (count(counts, "skipped") == 0 ? "" : " Those not followed may have been late too.")));
        }
        return findings;
    }

    private static long count(Map<String, Long> counts, String name) {
        return counts.getOrDefault(name, 0L);
    }

    private static Metric countMetric(String name) {
        return new Metric(PREFIX + name, Metric.Unit.COUNT);
    }

    private static Metric timeMetric(String figure) {
        return new Metric(VISIBLE + "." + figure, Metric.Unit.MILLIS);
    }
}
