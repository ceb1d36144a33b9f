package dev.proofload.report;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.results.measures.Failures;
import dev.proofload.results.sections.Block;
import dev.proofload.verdict.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** One label's errors of one kind. */
record ErrorGroup(String label, ErrorKind kind, Failures failures, Optional<FailedExchange> exchange) {
    private static final int MOST_NAMED = 5;
    private static final int LONGEST_LABEL = 60;

    /** Earliest first, since later ones are often its consequences. */
    static List<ErrorGroup> of(Summary summary) {
        boolean onlyTransactions = summary.total().errors() == 0;
        return summary.labels().stream()
                .filter(label -> label.role() != Role.TRANSACTION || onlyTransactions)
                .flatMap(label -> label.outcomes().failures().entrySet().stream()
                        .map(kind -> new ErrorGroup(
                                label.name(),
                                kind.getKey(),
                                kind.getValue(),
                                label.outcomes().exchange(kind.getKey()))))
                .sorted(Comparator.comparing(group -> group.failures().first()))
                .toList();
    }

    /** One sentence on groups that get no example, with the largest by name. */
    static String leftOut(List<ErrorGroup> groups) {
        long errors = groups.stream().mapToLong(ErrorGroup::count).sum();
        String largest = groups.stream()
                .sorted(Comparator.comparingLong(ErrorGroup::count).reversed())
                .limit(MOST_NAMED)
                .map(group -> Numbers.format((double) group.count()) + " in \""
                        + StringUtils.abbreviate(StringUtils.normalizeSpace(group.label()), LONGEST_LABEL) + "\" ("
                        + group.kind() + ")")
                .collect(Collectors.joining(", "));
        return "Not shown here: " + Numbers.counted(groups.size(), "more group") + " with "
                + Numbers.counted(errors, "error") + ": " + largest
                + (groups.size() > MOST_NAMED ? " and " + Numbers.counted(groups.size() - MOST_NAMED, "other") : "")
                + ".";
    }

    long count() {
        return failures.count();
    }

    Block.Listing example() {
        return new Block.Listing(
                label + ": " + Numbers.counted(count(), "error") + " of kind " + kind + ", first",
                failures.first().text());
    }
}
