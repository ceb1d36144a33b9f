package dev.proofload.report;

import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.Numbers;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Bound;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.SampleMetrics;
import dev.proofload.verdict.Summary;
import java.util.List;
import java.util.function.Predicate;

/** The limits on one label, or on the whole run, as lines for their charts. */
record LimitLines(List<Limit> limits) {

    /** An empty label stands for the total. */
    static LimitLines of(Summary summary, String label) {
        return new LimitLines(summary.limits().stream()
                .map(LimitResult::limit)
                .filter(limit -> limit.label().equals(label.strip()))
                .toList());
    }

    /** Those on samples. */
    List<Bound> in(Unit unit) {
        return on(metric -> metric.unit() == unit && SampleMetrics.includes(metric));
    }

    /** A section's chart gets the limits on what its lines show. */
    Block drawnOn(Block block) {
        return block instanceof Block.Chart chart
                ? chart.within(on(metric ->
                        chart.series().stream().anyMatch(line -> line.metrics().contains(metric))))
                : block;
    }

    private List<Bound> on(Predicate<Metric> shown) {
        return limits.stream()
                .filter(limit -> shown.test(limit.metric()))
                .map(limit -> new Bound(
                        "limit: " + limit.metric().name() + " " + allowed(limit),
                        limit.metric().unit() == Unit.BYTES ? limit.bound() / (1 << 20) : limit.bound()))
                .toList();
    }

    static String allowed(Limit limit) {
        String sign = switch (limit.operator()) {
            case AT_MOST -> "≤ ";
            case AT_LEAST -> "≥ ";
            case EQUAL -> "";
            case NOT_EQUAL -> "≠ ";
            case BELOW -> "< ";
            case ABOVE -> "> ";
        };
        return sign + Numbers.format(limit.bound(), limit.metric().unit());
    }
}
