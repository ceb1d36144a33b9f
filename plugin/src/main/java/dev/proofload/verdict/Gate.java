package dev.proofload.verdict;

import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.measures.Distribution;
import dev.proofload.verdict.GatedFigure.Figure;
import dev.proofload.verdict.GatedFigure.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds one side's figures against the first side's. One false alarm fails the gate, so "worse" is corrected for the
 * number of figures. A pass needs every figure to be within, so "within" needs no such correction.
 */
final class Gate {
    private static final int ENOUGH_FOR_TYPICAL = 200;
    private static final int ENOUGH_FOR_THROUGHPUT = 1000;
    private static final int ENOUGH_BEYOND_A_PERCENTILE = 10;
    /** JMeter's clock is no finer, and a scheduler moves a tail by as much. */
    private static final double TAIL_SLACK_MILLIS = 1;
    /** What a label that ran within one moment may gain unremarked. Such a moment is mostly a cold start. */
    private static final double DOUBLED = 100;

    private final Side base;
    private final Side side;
    private final double tolerance;
    private final int looks;

    /** The same label on both sides, or all their samplers. */
    private record Subject(String label, List<LabelRow> before, List<LabelRow> after) {}

    Gate(Side base, Side side, double tolerance, int labelsCompared) {
        this.base = base;
        this.side = side;
        this.tolerance = Math.max(tolerance, Change.LEAST_PERCENT);
        this.looks = labelsCompared * Figure.values().length;
    }

    List<GatedFigure> figures(Map<String, Change> changes) {
        List<Subject> labels = changes.keySet().stream()
                .map(name -> new Subject(
                        name,
                        base.label(name).stream().toList(),
                        side.label(name).stream().toList()))
                .filter(Gate::hasTimes)
                .toList();
        Subject total = new Subject("", samplers(base), samplers(side));
        boolean someHaveEnough = labels.stream().anyMatch(label -> successes(label) >= ENOUGH_FOR_TYPICAL);
        List<GatedFigure> figures = new ArrayList<>();
        for (Subject label : labels) {
            figures.add(typical(label, changes.getOrDefault(label.label(), Change.UNKNOWN), someHaveEnough));
            figures.addAll(tails(label));
            // The total answers for throughput; a label's own can only speak against it.
            if (total.before().size() > 1 && runsThroughout(label)) {
                Optional.of(throughput(label))
                        .filter(one -> one.outcome() == Outcome.WORSE)
                        .ifPresent(figures::add);
            }
        }
        if (hasTimes(total)) {
            figures.addAll(total.before().size() > 1 ? tails(total) : List.of());
            figures.add(throughput(total));
        }
        return figures;
    }

    private GatedFigure typical(Subject label, Change change, boolean othersHaveEnough) {
        BatchMeans logs = BatchMeans.of(
                base,
                run -> run.perSuccess(label.before(), Times::logSum),
                side,
                run -> run.perSuccess(label.after(), Times::logSum));
        Estimate shift = logs.closest();
        double percent = Math.expm1(logs.meanAfter() - logs.meanBefore()) * 100;
        double atMost = Math.expm1(shift.value() + shift.margin()) * 100;
        boolean worse = change.isSlower() && change.percent() > tolerance;
        boolean little = shift.isKnown()
                ? othersHaveEnough && successes(label) < ENOUGH_FOR_TYPICAL && percent <= tolerance
                : percent <= Math.max(tolerance, DOUBLED);
        return new GatedFigure(
                label.label(),
                Figure.TYPICAL,
                Math.exp(logs.meanBefore()),
                Math.exp(logs.meanAfter()),
                outcome(worse, atMost <= tolerance, little),
                worse ? bound("at least", change.low()) : bound("at most", atMost));
    }

    private List<GatedFigure> tails(Subject subject) {
        return List.of(tail(subject, Figure.P95, 95), tail(subject, Figure.P99, 99));
    }

    /**
     * A percentile jumps when a gap in the times lies near it, so it is judged by the share of successes beyond a
     * threshold, which does not. The side's threshold is the base's plus the tolerance, and the two lie midway between
     * the percentiles: the shares are equal when the percentile has risen by just the tolerance.
     */
    private GatedFigure tail(Subject subject, Figure figure, double percent) {
        Distribution before = times(subject.before());
        Distribution after = times(subject.after());
        double factor = 1 + tolerance / 100;
        double then = before.percentile(percent);
        double now = after.percentile(percent);
        double asIfWithin = Math.max(0, now - TAIL_SLACK_MILLIS) / factor;
        double lower = Math.sqrt((then + TAIL_SLACK_MILLIS) * (asIfWithin + TAIL_SLACK_MILLIS)) - TAIL_SLACK_MILLIS;
        double upper = lower * factor + TAIL_SLACK_MILLIS;
        BatchMeans shares = BatchMeans.of(
                base,
                run -> run.perSuccess(subject.before(), times -> times.countAbove(lower)),
                side,
                run -> run.perSuccess(subject.after(), times -> times.countAbove(upper)));
        double chance = Math.sqrt(variance(shares.meanBefore(), before) + variance(shares.meanAfter(), after));
        Estimate cautious = shares.cautious().withErrorAtLeast(chance);
        Estimate rise = shares.closest().withErrorAtLeast(chance);
        Estimate excess = shares.excess();
        double nominal = 1 - percent / 100;
        boolean suspect = asIfWithin > then && rise.value() > rise.margin();
        boolean within = Math.min(rise.value() + rise.margin(), excess.value() + excess.margin()) <= nominal;
        boolean little = !rise.isKnown() || successes(subject) * nominal < ENOUGH_BEYOND_A_PERCENTILE;
        return new GatedFigure(
                subject.label(),
                figure,
                then,
                now,
                outcome(
                        suspect && cautious.value() > cautious.marginAmong(looks),
                        !suspect && !little && within,
                        !suspect && little),
                share(shares.meanAfter(), upper) + ", against " + share(shares.meanBefore(), lower));
    }

    private GatedFigure throughput(Subject subject) {
        BatchMeans rates =
                BatchMeans.of(base, run -> run.rate(subject.before()), side, run -> run.rate(subject.after()));
        double before = rates.meanBefore();
        double after = rates.meanAfter();
        Estimate noise = rates.withBeforeTimes(after / before).closest();
        double fall = (1 - after / before) * 100;
        double atLeast = fall - noise.marginAmong(looks) / before * 100;
        double atMost = Math.min(100, fall + noise.margin() / before * 100);
        boolean worse = fall > tolerance && atLeast > Change.LEAST_PERCENT;
        boolean little = successes(subject) < ENOUGH_FOR_THROUGHPUT || !noise.isKnown();
        return new GatedFigure(
                subject.label(),
                Figure.THROUGHPUT,
                before,
                after,
                outcome(worse, atMost <= tolerance, Double.isNaN(fall) || (little && fall <= tolerance)),
                worse ? bound("at best", -atLeast) : bound("at worst", -atMost));
    }

    /** A label that each user runs once has a rate that tells only how long the run was. */
    private boolean runsThroughout(Subject label) {
        Function<Batches, MeanSeries> rate = run -> run.rate(label.before());
        return base.series(rate).stream()
                .allMatch(ofOneRun -> ofOneRun.evenBatches(ofOneRun.mostEvenBatches()).stream()
                        .allMatch(mean -> mean > 0));
    }

    private static Outcome outcome(boolean worse, boolean within, boolean little) {
        if (worse || within) {
            return worse ? Outcome.WORSE : Outcome.WITHIN;
        }
        return little ? Outcome.FEW_SAMPLES : Outcome.TOO_NOISY;
    }

    private static List<LabelRow> samplers(Side side) {
        return side.labels().stream().filter(row -> row.role() == Role.SAMPLER).toList();
    }

    private static Distribution times(List<LabelRow> rows) {
        Distribution times = new Distribution();
        rows.forEach(row -> times.add(row.outcomes().ok()));
        return times;
    }

    private static boolean hasTimes(Subject subject) {
        return successes(subject) > 0
                && Stream.concat(subject.before().stream(), subject.after().stream())
                        .noneMatch(row -> row.outcomes().isSummarised());
    }

    /** On the side that has fewer. */
    private static long successes(Subject subject) {
        return Math.min(successes(subject.before()), successes(subject.after()));
    }

    private static long successes(List<LabelRow> rows) {
        return rows.stream()
                .mapToLong(row -> row.outcomes().count() - row.outcomes().errors())
                .sum();
    }

    private static double variance(double share, Distribution of) {
        return Math.max(0, share * (1 - share)) / of.count();
    }

    private static String share(double share, double millis) {
        return String.format(Locale.ROOT, "%.1f%% over %s ms", share * 100, Numbers.format(millis));
    }

    private static String bound(String words, double percent) {
        return Double.isNaN(percent) ? "too short to tell" : String.format(Locale.ROOT, "%s %+,.0f%%", words, percent);
    }
}
