package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.settings.NearMiss;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds limits against a stretch of a run: all of it, one level, or the last few seconds. */
public final class LimitCheck {
    private static final int SAMPLES_BEYOND = 5;
    private static final Limit NO_ERRORS = new Limit(
            "errors == 0",
            "",
            new Metric(SampleMetrics.ERRORS, Metric.Unit.COUNT),
            Limit.Operator.EQUAL,
            0,
            Optional.empty());

    private final Slice slice;
    private final @Nullable LimitCheck outsideFaults;
    private final List<LabelRow> rows;
    private final Outcomes total;
    private final double seconds;
    private final Map<Metric, Double> featureMetrics;

    public LimitCheck(Slice slice, Map<Metric, Double> featureMetrics) {
        this(JudgedRun.whole(slice), featureMetrics);
    }

    LimitCheck(JudgedRun run, Map<Metric, Double> featureMetrics) {
        this.slice = run.counted();
        this.outsideFaults = run.hasFaults() ? new LimitCheck(run.timed(), featureMetrics) : null;
        this.rows = LabelRow.of(slice.tally());
        this.total = slice.tally().total();
        this.seconds = slice.seconds();
        this.featureMetrics = featureMetrics;
    }

    /** The limits' results, followed by that of "no errors" unless a limit says how many the total may have. */
    public List<LimitResult> checkAll(List<Limit> limits) {
        List<LimitResult> results =
                new ArrayList<>(limits.stream().map(this::check).toList());
        if (limits.stream()
                .noneMatch(limit -> limit.isOnAllErrors() && limit.label().isEmpty())) {
            results.add(checkErrors(
                    NO_ERRORS, total, new Allowances(slice, limits).unexcused().ofSamplers()));
        }
        return results;
    }

    /** Failures that the total does not count, and that no limit on their own label has seen. */
    List<Finding> failuresOutsideTotal(List<Limit> limits) {
        ErrorCounts unexcused = new Allowances(slice, limits).unexcused();
        List<Finding> findings = new ArrayList<>();
        for (LabelRow row : rows) {
            ErrorCounts errors = unexcused.ofRow(row);
            if (row.role() != Role.SAMPLER && errors.count() > 0) {
                findings.add(new Finding(
                        errors.countOfTheTarget() == 0 ? Effect.FAIL_IF_TRUSTED : Effect.FAIL,
                        row.role() + "-failed",
                        "\"" + row.name() + "\" failed " + Numbers.counted(errors.count(), "time") + " ("
                                + errors.kinds() + ")"
                                + (row.role() == Role.TRANSACTION ? " with no failed step" : "")
                                + ". Only an errors limit on that label allows it."));
            }
        }
        return findings;
    }

    public LimitResult check(Limit limit) {
        if (SampleMetrics.units(limit.metric().name()).isEmpty()) {
            return judge(limit, featureMetrics.getOrDefault(limit.metric(), Double.NaN));
        }
        if (outsideFaults != null
                && limit.metric().isSpeed()
                && outcomesOf(limit).isPresent()) {
            return outsideFaults
                            .outcomesOf(limit)
                            .filter(outcomes -> outcomes.count() > 0)
                            .isPresent()
                    ? outsideFaults.check(limit)
                    : unmeasured(limit, "its samples all fell into faults and the recoveries from them.");
        }
        Optional<Outcomes> outcomes = outcomesOf(limit);
        if (outcomes.isEmpty()) {
            return unmeasured(
                    limit,
                    "no sample has that label."
                            + NearMiss.suggestion(
                                    limit.label(),
                                    rows.stream().map(LabelRow::name).toList()));
        }
        return limit.isOnErrors()
                ? checkErrors(limit, outcomes.get(), errorsOf(limit))
                : judge(limit, SampleMetrics.value(limit.metric(), outcomes.get(), seconds));
    }

    /** A percentile with only a handful of samples beyond it changes from run to run. */
    Optional<Finding> thinEvidence(Limit limit) {
        if (outsideFaults != null) {
            return outsideFaults.thinEvidence(limit);
        }
        // A feature's percentile is named after its timer, as in mqtt.latency.p99.
        String name = limit.metric().name();
        int dot = name.lastIndexOf('.');
        boolean ofAFeature = SampleMetrics.units(name).isEmpty() && dot > 0;
        double percent = SampleMetrics.percent(ofAFeature ? name.substring(dot + 1) : name)
                .orElse(100);
        long needed = percent == 100 ? 0 : Math.round(SAMPLES_BEYOND * 100 / (100 - percent));
        Optional<Long> samples = ofAFeature
                ? Optional.of(slice.tally()
                        .measures()
                        .distribution(name.substring(0, dot))
                        .count())
                : outcomesOf(limit).map(Outcomes::count);
        return samples.filter(count -> count > 0 && count < needed)
                .map(count -> Finding.note(
                        "few-samples",
                        "The limit \"" + limit.text() + "\" rests on " + Numbers.counted(count, "sample") + ", and "
                                + limit.metric().name() + " needs about " + Numbers.format((double) needed)
                                + ". Run for longer, or limit a lower percentile."));
    }

    private Optional<Outcomes> outcomesOf(Limit limit) {
        return limit.label().isEmpty() ? Optional.of(total) : rowOf(limit).map(LabelRow::outcomes);
    }

    private Optional<LabelRow> rowOf(Limit limit) {
        return rows.stream().filter(limit::names).findFirst();
    }

    private ErrorCounts errorsOf(Limit limit) {
        ErrorCounts errors = ErrorCounts.of(slice.tally());
        return rowOf(limit)
                .map(row -> row.role() == Role.TRANSACTION ? ofTransaction(row, limit) : errors.ofRow(row))
                .orElseGet(errors::ofSamplers)
                .only(limit::counts);
    }

    /** Its steps may fail in several ways at once, so a limit on a kind counts the steps' errors. */
    private ErrorCounts ofTransaction(LabelRow row, Limit limit) {
        ErrorCounts ofSteps = new ErrorCounts();
        slice.tally()
                .causes()
                .counts()
                .forEach((cause, count) -> ofSteps.add(cause, cause.failed(row.label()) ? count : 0));
        return limit.isOnAllErrors() || ofSteps.count() == 0 ? ErrorCounts.of(row) : ofSteps;
    }

    private static LimitResult judge(Limit limit, double value) {
        if (Double.isNaN(value)) {
            return unmeasured(limit, "the run did not measure " + limit.metric().name() + ".");
        }
        Effect effect = limit.metric().isSpeed() ? Effect.FAIL_IF_TRUSTED : Effect.FAIL;
        String why = "The limit \"" + limit.text() + "\" is broken: measured "
                + Numbers.format(value, limit.metric().unit()) + ".";
        return result(limit, value, new Finding(effect, "limit-broken", why));
    }

    private static LimitResult checkErrors(Limit limit, Outcomes outcomes, ErrorCounts counted) {
        if (outcomes.count() == 0) {
            return unmeasured(limit, "there are no samples.");
        }
        long errors = Math.min(counted.count(), outcomes.errors());
        long ofTheTarget = Math.min(counted.countOfTheTarget(), errors);
        boolean brokenAnyway = !limit.holdsFor(SampleMetrics.errors(limit.metric(), ofTheTarget, outcomes.count()));
        String broken = limit.equals(NO_ERRORS)
                ? "No errors are allowed without an errors limit"
                : "The limit \"" + limit.text() + "\" is broken";
        String why = broken + ": " + Numbers.format((double) errors) + " of "
                + Numbers.counted(outcomes.count(), "sample") + " failed"
                + (errors == 0 ? "" : " (" + counted.kinds() + ")")
                + (errors > 0 && errors < outcomes.errors() ? ", " + counted.labels() : "") + ".";
        return result(
                limit,
                SampleMetrics.errors(limit.metric(), errors, outcomes.count()),
                new Finding(brokenAnyway ? Effect.FAIL : Effect.FAIL_IF_TRUSTED, "limit-broken", why));
    }

    private static LimitResult result(Limit limit, double value, Finding ifBroken) {
        return new LimitResult(limit, value, limit.holdsFor(value) ? Optional.empty() : Optional.of(ifBroken));
    }

    private static LimitResult unmeasured(Limit limit, String why) {
        String message = "The limit \"" + limit.text() + "\" could not be judged: " + why;
        return new LimitResult(limit, Double.NaN, Optional.of(Finding.inconclusive("limit-not-measured", message)));
    }
}
