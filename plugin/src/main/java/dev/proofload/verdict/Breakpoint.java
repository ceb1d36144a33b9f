package dev.proofload.verdict;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The outcome of a search for the highest load that holds the limits. Such a run breaks them on purpose, so it is judged
 * at the highest level that held, or at the lowest when none did.
 */
public final class Breakpoint implements Section {
    /** Known to every run that searches, even if no level was completed. */
    public static final String SEARCHED = "breakpoint.searched";
    /** Gauges of the users at levels that held, and that did not. */
    public static final String HELD = "breakpoint.held";

    public static final String BROKE = "breakpoint.broke";

    private static final Metric USERS = new Metric("breakpoint.users", Metric.Unit.COUNT);

    /**
     * Whether a level has successes and breaks no limit. Lower bounds on throughput and counts are left to the end,
     * since the first levels would break them for lack of load.
     */
    public static boolean holds(RunInfo info, Slice level) {
        Map<Metric, Double> metrics = metricsAt(level, info, Section.all());
        List<Limit> limits = Limits.parse(info.limits()).stream()
                .filter(limit -> limit.isOnErrors()
                        || limit.metric().unit() == Metric.Unit.MILLIS
                        || (!limit.metric().isSpeed() && metrics.containsKey(limit.metric())))
                .toList();
        LimitCheck check = new LimitCheck(level, metrics);
        return level.tally().total().ok().count() > 0
                && Section.all().stream()
                        .noneMatch(
                                section -> section.rulesOutLevel(level.tally().measures()))
                && check.failuresOutsideTotal(limits).isEmpty()
                && check.checkAll(limits).stream().noneMatch(result -> result.verdict() == Verdict.FAIL);
    }

    /** The level that the limits are judged at; empty for a run that made no search. */
    static Optional<Slice> decidingLevel(Aggregate aggregate) {
        return decidingStep(aggregate).map(aggregate.steps()::get);
    }

    public static Optional<LoadStep> decidingStep(Aggregate aggregate) {
        Measures measures = aggregate.whole().tally().measures();
        if (measures.names(SEARCHED).isEmpty()) {
            return Optional.empty();
        }
        double users = measures.gauge(HELD).map(Gauge::max).orElse(0.0);
        return aggregate.steps().keySet().stream()
                .filter(step -> step.users() >= users)
                .min(Comparator.comparingInt(LoadStep::users));
    }

    /** The features' times, rates and resources at one level. Their counts are about correctness, and so about the whole run. */
    static Map<Metric, Double> metricsAt(Slice level, RunInfo info, List<Section> sections) {
        Aggregate alone = new Aggregate();
        alone.add(level.asInterval());
        Map<Metric, Double> metrics = new HashMap<>();
        for (Section section : sections) {
            section.analyse(alone, info)
                    .ifPresent(report -> report.metrics().forEach((metric, value) -> {
                        if (section.isOfALevel(metric)) {
                            metrics.put(metric, value);
                        }
                    }));
            metrics.putAll(section.checkedAtLevel(level.tally().measures()));
        }
        return metrics;
    }

    @Override
    public Set<Metric> metrics() {
        return Set.of(USERS);
    }

    @Override
    public Set<String> claims() {
        return Set.of("breakpoint");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        return decidingLevel(aggregate).map(level -> {
            Measures measures = aggregate.whole().tally().measures();
            Optional<Long> held = measures.gauge(HELD).map(gauge -> Math.round(gauge.max()));
            Optional<Long> broke = measures.gauge(BROKE).map(gauge -> Math.round(gauge.min()));
            double throughput = level.tally().total().ok().count() / level.seconds();
            Map<String, Object> figures = new LinkedHashMap<>();
            held.ifPresent(users -> figures.putAll(new TreeMap<>(Map.of("users", users, "throughput", throughput))));
            broke.ifPresent(users -> figures.put("brokeAt", users));
            String headline = held.map(users -> "The highest load that held the limits was "
                            + Numbers.counted(users, "user") + ", at " + Capacity.successRate(throughput)
                            + broke.map(more -> "; " + more + " broke them.").orElse("; no level broke them."))
                    .orElse(broke.isPresent() ? "No load level held the limits." : "No load level has been completed.");
            return new SectionReport(
                    "breakpoint",
                    "Breakpoint",
                    headline,
                    figures,
                    Map.of(USERS, (double) held.orElse(0L)),
                    findings(aggregate, info, held.isPresent()),
                    List.of(),
                    List.of(new Block.Text(headline + " The limits are judged at that level.")));
        });
    }

    private static List<Finding> findings(Aggregate aggregate, RunInfo info, boolean someHeld) {
        List<Finding> findings = new ArrayList<>();
        if (!someHeld) {
            findings.add(Finding.inconclusive(
                    "no-level-held",
                    "No level was completed within the limits. If they are not broken either, make stepDuration longer"
                            + " than a loop, and duration longer than a step."));
        }
        ErrorCounts wrong = new Allowances(aggregate.measured(), Limits.parse(info.limits()))
                .unexcused()
                .only(cause -> cause.wrong() && cause.kind() == ErrorKind.ASSERTION && cause.role() != Role.BACKGROUND);
        if (wrong.count() > 0) {
            findings.add(Finding.fail(
                    "wrong-answers",
                    "The system gave " + Numbers.counted(wrong.count(), "wrong answer")
                            + " during the search. Overload may slow or refuse requests, but not that."));
        }
        return findings;
    }
}
