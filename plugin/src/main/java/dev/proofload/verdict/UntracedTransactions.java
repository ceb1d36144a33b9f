package dev.proofload.verdict;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Failures;
import dev.proofload.results.measures.Outcomes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What counts alone prove about failed transactions whose causes were not recorded, as in a folder that has intervals
 * without {@code causes} and no {@code results.jtl}. Where they prove nothing, the run has the benefit of the doubt.
 */
final class UntracedTransactions {
    private final List<LabelRow> rows;
    private final Map<String, List<Limit>> limitsByName;
    private final Map<LabelRow, Long> stepsLeft = new LinkedHashMap<>();
    private final ErrorCounts ownErrors = new ErrorCounts();

    UntracedTransactions(Slice slice, Map<String, List<Limit>> limitsByName) {
        this.rows = LabelRow.of(slice.tally());
        this.limitsByName = limitsByName;
        Set<Cause> causes = slice.tally().causes().counts().keySet();
        long ofSamplers = slice.tally().total().errors();
        for (LabelRow row : rows) {
            if (row.role() == Role.TRANSACTION
                    && row.outcomes().errors() > 0
                    && causes.stream().noneMatch(cause -> cause.failed(row.label()))) {
                addOwnErrors(row, ofSamplers, slice.users());
                if (!limitsOf(row).isEmpty() && !repeatsAnother(row)) {
                    stepsLeft.put(row, row.outcomes().errors());
                }
            }
        }
    }

    /** The failures that no failed step can explain. */
    ErrorCounts ownErrors() {
        return ownErrors;
    }

    /** How many of these errors may have been steps of limited transactions, one for each of their failures. */
    long excuse(Cause cause, long count) {
        long excused = 0;
        for (Map.Entry<LabelRow, Long> left : stepsLeft.entrySet()) {
            if (cause.role() == Role.SAMPLER
                    && limitsOf(left.getKey()).stream().anyMatch(limit -> limit.counts(cause))) {
                long more = Math.min(left.getValue(), count - excused);
                left.setValue(left.getValue() - more);
                excused += more;
            }
        }
        return excused;
    }

    private void addOwnErrors(LabelRow row, long ofSamplers, double users) {
        long beyond = row.outcomes().errors() - ofSamplers;
        Failures asserted = row.outcomes().failures().get(ErrorKind.ASSERTION);
        if (ofSamplers == 0) {
            ErrorCounts.of(row).counts().forEach(ownErrors::add);
        } else if (asserted != null
                // Each user may have had a step fail before this stretch, in a transaction that ended within it.
                && (beyond > users || asserted.first().text().contains(Role.FAILED_STEPS + "0\n"))) {
            ownErrors.add(Cause.of(row.role(), row.label(), ErrorKind.ASSERTION, true), Math.max(1, beyond));
        }
    }

    /** Whether its figures are just those of one step, whose errors another limit has counted. */
    private boolean repeatsAnother(LabelRow row) {
        return rows.stream()
                .filter(other ->
                        other.role() == Role.SAMPLER ? !limitsOf(other).isEmpty() : stepsLeft.containsKey(other))
                .anyMatch(other -> figures(other.outcomes()).equals(figures(row.outcomes())));
    }

    private static List<Long> figures(Outcomes outcomes) {
        return List.of(outcomes.count(), outcomes.errors(), outcomes.receivedBytes(), outcomes.sentBytes());
    }

    private List<Limit> limitsOf(LabelRow row) {
        return limitsByName.getOrDefault(row.name(), List.of());
    }
}
