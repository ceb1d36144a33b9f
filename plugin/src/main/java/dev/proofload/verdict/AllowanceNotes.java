package dev.proofload.verdict;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.LastAnswers;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Outcomes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Says what the limits on errors let pass, since a small share of errors can hide a large fault. */
final class AllowanceNotes {
    private static final int LONGEST_LIST = 600;

    private AllowanceNotes() {}

    /** {@code run} is the measured run, or the level of it at which a breakpoint search is judged. */
    static List<Finding> of(Aggregate aggregate, JudgedRun run, List<Limit> limits) {
        Slice judged = run.counted();
        List<Finding> notes = new ArrayList<>();
        ErrorCounts excused = new Allowances(judged, limits).excused();
        if (excused.count() > 0) {
            notes.add(Finding.note(
                    "errors-excused",
                    "The limits excused " + Numbers.counted(excused.count(), "error") + " (" + excused.kinds() + "): "
                            + excused.labels() + "."));
            neverSucceeded(judged).ifPresent(notes::add);
        }
        // A search overloads its target on purpose, but that excuses no wrong answer at any level.
        ErrorCounts wrong =
                new Allowances(aggregate.measured(), limits).excused().only(Cause::wrong);
        if (wrong.count() > 0) {
            notes.add(Finding.note(
                    "wrong-answers-excused",
                    "The limits excused " + Numbers.counted(wrong.count(), "wrong answer")
                            + ", with a good status and the wrong content: " + wrong.labels()
                            + ". A limit such as \"wrong == 0\" refuses them."));
        }
        if (excused.count() > 0 && (run.hasFaults() || judged.equals(aggregate.measured()))) {
            allStopped(aggregate)
                    .or(() -> someStopped(aggregate))
                    .ifPresent(how -> notes.add(
                            Finding.note("target-not-answering", "The target was not answering at the end: " + how)));
        }
        return notes;
    }

    private static Optional<Finding> neverSucceeded(Slice judged) {
        String labels = LabelRow.of(judged.tally()).stream()
                .filter(row -> row.outcomes().errors() == row.outcomes().count())
                // Some background labels, such as lost connections, are recorded only when they fail.
                .filter(row -> row.role() != Role.BACKGROUND)
                .map(row -> "\"" + row.name() + "\" never succeeded: it failed "
                        + Numbers.format((double) row.outcomes().errors()) + " of "
                        + Numbers.counted(row.outcomes().count(), "time") + ".")
                .collect(Collectors.joining(" "));
        return labels.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.note("label-never-succeeded", StringUtils.abbreviate(labels, LONGEST_LIST)));
    }

    /**
     * A few timeouts outlast the successes of any run that has some. When the target has frozen, most users end on one.
     */
    private static Optional<String> allStopped(Aggregate aggregate) {
        Outcomes since = new Outcomes();
        long lastSuccess = 0;
        double users = 0;
        double usersBefore = 0;
        for (Timeline.Point point : aggregate.timeline().points()) {
            Outcomes total = point.slice().tally().total();
            if (total.count() > total.errors()) {
                since = new Outcomes();
                lastSuccess = point.atMillis() + point.widthMillis();
                usersBefore = users;
                users = point.slice().users() > 0 ? point.slice().users() : 0;
            } else if (!total.isSummarised()) {
                since.add(total);
            }
        }
        long unanswered = since.errors(ErrorKind::isUnanswered);
        boolean beyondChance = unanswered >= LastAnswers.IN_A_ROW
                || since.errors(kind -> kind.isUnanswered() && kind != ErrorKind.STATUS) > 0;
        return lastSuccess > 0 && beyondChance && unanswered > Math.max(users, usersBefore) / 2
                ? Optional.of("nothing succeeded after " + secondOf(aggregate, lastSuccess) + ", and the last "
                        + Numbers.counted(since.errors(), "sample") + " failed.")
                : Optional.empty();
    }

    private static Optional<String> someStopped(Aggregate aggregate) {
        LastAnswers answers = aggregate.lastAnswers();
        String labels = answers.stopped().stream()
                .map(label -> "\"" + label + "\" only failed after "
                        + secondOf(aggregate, answers.lastSuccess(label) + 1000) + ".")
                .collect(Collectors.joining(" "));
        return Optional.of(StringUtils.abbreviate(labels, LONGEST_LIST)).filter(StringUtils::isNotEmpty);
    }

    private static String secondOf(Aggregate aggregate, long atMillis) {
        Slice measured = aggregate.measured();
        double second = Math.max(0, (atMillis - measured.active().from()) / 1000.0);
        return "second " + Numbers.format(Math.ceil(Math.min(second, measured.seconds()))) + " of "
                + Numbers.format(Math.ceil(measured.seconds()));
    }
}
