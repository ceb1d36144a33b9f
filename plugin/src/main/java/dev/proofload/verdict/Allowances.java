package dev.proofload.verdict;

import dev.proofload.results.Role;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Cause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Parts a stretch's errors into those that some limit on errors counts, and those that none does. A limit counts the
 * errors of its kind in the total, in the label that it names, or in the steps of the transaction that it names.
 */
final class Allowances {
    private final List<LabelRow> rows;
    private final Map<String, List<Limit>> limitsByName = new HashMap<>();
    private final List<Limit> onTheTotal;
    private final Map<String, List<Map.Entry<Cause, Long>>> causesByLabel;
    private final ErrorCounts excused = new ErrorCounts();
    private final ErrorCounts unexcused = new ErrorCounts();

    Allowances(Slice slice, List<Limit> limits) {
        List<Limit> onErrors = limits.stream().filter(Limit::isOnErrors).toList();
        rows = LabelRow.of(slice.tally());
        rows.forEach(row -> limitsByName.put(
                row.name(), onErrors.stream().filter(limit -> limit.names(row)).toList()));
        onTheTotal = onErrors.stream().filter(limit -> limit.label().isEmpty()).toList();
        causesByLabel = slice.tally().causes().counts().entrySet().stream()
                .collect(Collectors.groupingBy(entry -> entry.getKey().label()));
        UntracedTransactions untraced = new UntracedTransactions(slice, limitsByName);
        ErrorCounts errors = ErrorCounts.of(slice.tally());
        untraced.ownErrors().counts().forEach(errors::add);
        errors.counts().forEach((cause, count) -> {
            long counted = isCountedByItself(cause) ? count : Math.min(count, countedByTransactions(cause, errors));
            counted += untraced.excuse(cause, count - counted);
            excused.add(cause, counted);
            unexcused.add(cause, count - counted);
        });
    }

    ErrorCounts excused() {
        return excused;
    }

    ErrorCounts unexcused() {
        return unexcused;
    }

    private boolean isCountedByItself(Cause cause) {
        return (cause.role() == Role.SAMPLER && onTheTotal.stream().anyMatch(limit -> limit.counts(cause)))
                || counting(cause, cause.role()).contains(cause.label());
    }

    /** Each failure is taken at the innermost transaction that counts it, and so only once. */
    private long countedByTransactions(Cause cause, ErrorCounts errors) {
        Set<String> transactions = counting(cause, Role.TRANSACTION);
        Predicate<Cause> ofLabel =
                other -> other.role() == cause.role() && other.label().equals(cause.label());
        ErrorCounts inside = new ErrorCounts();
        long atUsersEnd = 0;
        for (Map.Entry<Cause, Long> entry : causesByLabel.getOrDefault(cause.label(), List.of())) {
            Cause seen = entry.getKey();
            List<String> around = new ArrayList<>(seen.within());
            around.retainAll(transactions);
            if (ofLabel.test(seen) && seen.last() && around.isEmpty()) {
                atUsersEnd += entry.getValue();
            } else if (ofLabel.test(seen) && around.size() == 1 && seen.failed(around.get(0))) {
                inside.add(seen.alone(), entry.getValue());
            }
        }
        // JMeter reports no transaction that its user's end cut short, so the label's other failures tell where it
        // stood.
        long ofTheLabel = errors.only(ofLabel).count();
        return inside.count() > 0 && inside.count() + atUsersEnd >= ofTheLabel
                ? ofTheLabel
                : inside.only(cause::equals).count();
    }

    /** The labels of that role with a limit that counts such errors. */
    private Set<String> counting(Cause cause, Role role) {
        return rows.stream()
                .filter(row -> row.role() == role
                        && limitsByName.getOrDefault(row.name(), List.of()).stream()
                                .anyMatch(limit -> limit.counts(cause)))
                .map(LabelRow::label)
                .collect(Collectors.toSet());
    }
}
