package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Role;
import dev.proofload.results.Slice;
import dev.proofload.settings.NearMiss;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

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

    private final List<LabelRow> rows;
    private final Outcomes total;
    private final double seconds;
    private final Map<Metric, Double> featureMetrics;

    public LimitCheck(Slice slice, Map<Metric, Double> featureMetrics) {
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
                .noneMatch(limit -> limit.isOnErrors() && limit.label().isEmpty())) {
            long excused = rows.stream()
                    .filter(row -> row.role() != Role.BACKGROUND && hasErrorsLimit(row, limits))
                    .mapToLong(row -> row.outcomes().errors())
                    .sum();
            results.add(checkErrors(NO_ERRORS, total, Math.max(0, total.errors() - excused)));
        }
        return results;
    }

    /** Failures that the total does not count, and so no limit on it has seen. */
    List<Finding> failuresOutsideTotal(List<Limit> limits) {
        return rows.stream()
                .filter(row -> row.role() == Role.BACKGROUND || (row.role() == Role.TRANSACTION && total.errors() == 0))
                .filter(row -> row.outcomes().errors() > 0 && !hasErrorsLimit(row, limits))
                .map(row -> new Finding(
                        generatorErrors(row.outcomes()) == row.outcomes().errors()
                                ? Effect.FAIL_IF_TRUSTED
                                : Effect.FAIL,
                        row.role() + "-failed",
                        "\"" + row.name() + "\" failed "
                                + Numbers.counted(row.outcomes().errors(), "time") + " (" + kinds(row.outcomes())
                                + ")."))
                .toList();
    }

    public LimitResult check(Limit limit) {
        if (SampleMetrics.units(limit.metric().name()).isEmpty()) {
            return judge(limit, featureMetrics.getOrDefault(limit.metric(), Double.NaN));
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
                ? checkErrors(limit, outcomes.get(), outcomes.get().errors())
                : judge(limit, SampleMetrics.value(limit.metric(), outcomes.get(), seconds));
    }

    /** A percentile with only a handful of samples beyond it changes from run to run. */
    Optional<Finding> thinEvidence(Limit limit) {
        double percent = SampleMetrics.percent(limit.metric().name()).orElse(100);
        long needed = percent == 100 ? 0 : Math.round(SAMPLES_BEYOND * 100 / (100 - percent));
        return outcomesOf(limit)
                .map(Outcomes::count)
                .filter(count -> count > 0 && count < needed)
                .map(count -> Finding.note(
                        "few-samples",
                        "The limit \"" + limit.text() + "\" rests on " + Numbers.counted(count, "sample") + ", and "
                                + limit.metric().name() + " needs about " + Numbers.format((double) needed)
                                + ". Run for longer, or limit a lower percentile."));
    }

    private Optional<Outcomes> outcomesOf(Limit limit) {
        return limit.label().isEmpty()
                ? Optional.of(total)
                : rows.stream()
                        .filter(row -> names(limit, row))
                        .map(LabelRow::outcomes)
                        .findFirst();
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

    private static LimitResult checkErrors(Limit limit, Outcomes outcomes, long errors) {
        if (outcomes.count() == 0) {
            return unmeasured(limit, "there are no samples.");
        }
        long wrongAnswers = Math.max(0, errors - generatorErrors(outcomes));
        boolean brokenAnyway = !limit.holdsFor(SampleMetrics.errors(limit.metric(), wrongAnswers, outcomes.count()));
        String broken = limit.equals(NO_ERRORS)
                ? "No errors are allowed without an errors limit"
                : "The limit \"" + limit.text() + "\" is broken";
        String why = broken + ": " + Numbers.format((double) outcomes.errors()) + " of "
                + Numbers.counted(outcomes.count(), "sample") + " failed (" + kinds(outcomes) + ").";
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

    private static boolean hasErrorsLimit(LabelRow row, List<Limit> limits) {
        return limits.stream().anyMatch(limit -> limit.isOnErrors() && names(limit, row));
    }

    private static boolean names(Limit limit, LabelRow row) {
        return !limit.label().isEmpty() && row.name().strip().equals(limit.label());
    }

    private static long generatorErrors(Outcomes outcomes) {
        return outcomes.failures().entrySet().stream()
                .filter(kind -> kind.getKey().mayBeTheGenerator())
                .mapToLong(kind -> kind.getValue().count())
                .sum();
    }

    private static String kinds(Outcomes outcomes) {
        return outcomes.failures().entrySet().stream()
                .map(kind -> kind.getKey() + " "
                        + Numbers.format((double) kind.getValue().count()))
                .collect(Collectors.joining(", "));
    }
}
