package dev.proofload.load;

import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.RecoveryRule;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How long after a burst the system was back to how it had been before. */
public final class SpikeSection implements Section {
    static final String BURST_END = "spike.burstEnd";

    private static final Metric RECOVERY = new Metric("spike.recovery", Metric.Unit.MILLIS);

    @Override
    public Set<Metric> metrics() {
        return Set.of(RECOVERY);
    }

    @Override
    public Set<String> claims() {
        return Set.of("spike");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Optional<Gauge> burstEnd = aggregate.whole().tally().measures().gauge(BURST_END);
        if (burstEnd.isEmpty()) {
            return Optional.empty();
        }
        Outcomes base = aggregate.steps().entrySet().stream()
                .filter(step -> step.getKey().number() == 1)
                .map(step -> step.getValue().tally().total())
                .findFirst()
                .orElse(new Outcomes());
        double baseP95 = base.ok().percentile(95);
        double recovery = recovery(aggregate, (long) burstEnd.get().max(), base);
        List<Finding> findings = Double.isNaN(recovery) && !Double.isNaN(baseP95)
                ? List.of(Finding.note(
                        "no-recovery",
                        "When the run ended, the system had not recovered from the burst. Raise duration to see"
                                + " whether it does."))
                : List.of();
        String headline = Double.isNaN(recovery)
                ? "The time to recover from the burst was not measured."
                : "The system recovered " + Numbers.format(recovery / 1000) + " s after the burst, to a p95 near the "
                        + Numbers.format(baseP95) + " ms that it had before.";
        return Optional.of(new SectionReport(
                "spike",
                "Spike",
                headline,
                new TreeMap<>(Map.of("recovery", recovery, "baseP95", baseP95)),
                Map.of(RECOVERY, recovery),
                findings,
                List.of(),
                List.of(new Block.Text(headline))));
    }

    /** Until the first of a few calm seconds in a row, or of all that are left. */
    private static double recovery(Aggregate aggregate, long burstEnd, Outcomes base) {
        List<Timeline.Point> after = aggregate.timeline().points().stream()
                .filter(point -> point.slice().active().to() > burstEnd
                        && point.slice().tally().total().count() > 0)
                .toList();
        RecoveryRule rule = RecoveryRule.of(base);
        for (int first = 0; first < after.size() && base.ok().count() > 0; first++) {
            if (after.stream()
                    .skip(first)
                    .limit(RecoveryRule.CALM_SECONDS)
                    .allMatch(point -> rule.isCalm(point.slice().tally().total()))) {
                return (double) Math.max(0, after.get(first).atMillis() - burstEnd);
            }
        }
        return Double.NaN;
    }
}
