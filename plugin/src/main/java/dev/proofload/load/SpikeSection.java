package dev.proofload.load;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import dev.proofload.results.Gauge;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Outcomes;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Section;
import dev.proofload.results.SectionReport;
import dev.proofload.results.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** How long after a burst the system was back to how it had been before. */
public final class SpikeSection implements Section {
    static final String BURST_END = "spike.burstEnd";

    private static final Metric RECOVERY = new Metric("spike.recovery", Metric.Unit.MILLIS);
    /** The base's p95 may be exceeded by half, and by the few milliseconds that are noise on any machine. */
    private static final double SLACK = 1.5;

    private static final double NOISE_MILLIS = 5;
    private static final int CALM_POINTS = 3;

    @Override
    public Set<Metric> metrics() {
        return Set.of(RECOVERY);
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
        for (int first = 0; first < after.size(); first++) {
            if (after.stream().skip(first).limit(CALM_POINTS).allMatch(point -> isCalm(point, base))) {
                return (double) Math.max(0, after.get(first).atMillis() - burstEnd);
            }
        }
        return Double.NaN;
    }

    private static boolean isCalm(Timeline.Point point, Outcomes base) {
        Outcomes now = point.slice().tally().total();
        return now.ok().percentile(95) <= base.ok().percentile(95) * SLACK + NOISE_MILLIS
                && (double) now.errors() / now.count() <= (double) base.errors() / base.count() * SLACK;
    }
}
