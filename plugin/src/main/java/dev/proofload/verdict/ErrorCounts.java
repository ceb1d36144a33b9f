package dev.proofload.verdict;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Tally;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Some errors, each counted once, by what failed and how. Not safe for several threads. */
public final class ErrorCounts {
    private static final int LABELS_NAMED = 10;
    private static final int LONGEST_LABEL = 80;

    private final Map<Cause, Long> counts = new HashMap<>();

    /** Every error that is not just the consequence of another: those of transactions count only if no step failed. */
    public static ErrorCounts of(Tally tally) {
        ErrorCounts errors = new ErrorCounts();
        Map<Cause, Long> causes = tally.causes().counts();
        LabelRow.of(tally).stream()
                .filter(row -> row.role() != Role.TRANSACTION)
                .forEach(row -> errors.addByKind(row, causes));
        causes.forEach((cause, count) -> {
            if (cause.role() == Role.TRANSACTION && cause.equals(cause.alone())) {
                errors.add(cause, count);
            }
        });
        return errors;
    }

    /** A row's errors as its own kinds tell them. */
    static ErrorCounts of(LabelRow row) {
        ErrorCounts errors = new ErrorCounts();
        errors.addByKind(row, Map.of());
        return errors;
    }

    private void addByKind(LabelRow row, Map<Cause, Long> causes) {
        row.outcomes().failures().forEach((kind, failures) -> {
            Cause unusual = Cause.of(row.role(), row.label(), kind, !kind.isUsuallyWrongAnswer());
            long exceptions = Math.min(failures.count(), causes.getOrDefault(unusual, 0L));
            add(unusual, exceptions);
            add(Cause.of(row.role(), row.label(), kind, kind.isUsuallyWrongAnswer()), failures.count() - exceptions);
        });
    }

    void add(Cause cause, long count) {
        if (count > 0) {
            counts.merge(cause, count, Long::sum);
        }
    }

    Map<Cause, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    public ErrorCounts only(Predicate<Cause> wanted) {
        ErrorCounts some = new ErrorCounts();
        counts.forEach((cause, count) -> some.add(cause, wanted.test(cause) ? count : 0));
        return some;
    }

    /** Those that the total counts. */
    public ErrorCounts ofSamplers() {
        return only(cause -> cause.role() == Role.SAMPLER);
    }

    ErrorCounts ofRow(LabelRow row) {
        return only(cause -> cause.role() == row.role() && cause.label().equals(row.label()));
    }

    public long count() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Those that an overloaded generator cannot have caused. */
    long countOfTheTarget() {
        return only(cause -> !cause.kind().mayBeTheGenerator()).count();
    }

    /** "timeout 3, status 2". */
    String kinds() {
        Map<ErrorKind, Long> byKind = new EnumMap<>(ErrorKind.class);
        counts.forEach((cause, count) -> byKind.merge(cause.kind(), count, Long::sum));
        return byKind.entrySet().stream()
                .map(kind -> kind.getKey() + " " + Numbers.format((double) kind.getValue()))
                .collect(Collectors.joining(", "));
    }

    /** {@code 3 in "Save", 2 in "Open"}: the labels with the most. */
    String labels() {
        Map<String, Long> byLabel = new TreeMap<>();
        counts.forEach((cause, count) -> byLabel.merge(cause.label(), count, Long::sum));
        return byLabel.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(LABELS_NAMED)
                        .map(label -> Numbers.format((double) label.getValue()) + " in \""
                                + StringUtils.abbreviate(label.getKey(), LONGEST_LABEL) + "\"")
                        .collect(Collectors.joining(", "))
                + (byLabel.size() > LABELS_NAMED
                        ? " and " + Numbers.counted(byLabel.size() - LABELS_NAMED, "more label")
                        : "");
    }
}
