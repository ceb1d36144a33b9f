package dev.proofload.results.measures;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/**
 * Follows one user's results, live or from a file, and tells which failures made each of its transactions fail. JMeter
 * says only how many steps failed. Most transactions come after their steps, and take that many of the latest failures;
 * one that comes before its steps waits for them. For one thread.
 */
public final class CauseTracker {
    private static final int MOST_KEPT = 100;
    /** JMeter's results each take their own offset to the wall clock, so a step may seem to start before its transaction. */
    private static final long CLOCK_SLACK = 1;

    private static final Comparator<Waiting> INNER_FIRST =
            Comparator.comparingDouble(open -> open.span().seconds());

    private final ObjLongConsumer<Cause> causes;
    private final Deque<Failed> recent = new ArrayDeque<>(2);
    private final Deque<Waiting> waiting = new ArrayDeque<>(2);
    private final Set<String> failedAtLastRun = new HashSet<>();

    /**
     * A failed transaction.
     *
     * @param own what it counts as if no step explains its failure
     * @param span from its start to its end, pauses included
     * @param parent whether it held its steps as sub-results; only then can an assertion fail it
     * @param stepsFollow whether its steps are known to come after it
     */
    public record Transaction(Cause own, Span span, int failedSteps, boolean parent, boolean stepsFollow) {}

    /** {@code steps} is how many failed steps it is to a transaction around it. */
    private record Failed(long start, int steps, Map<Cause, Long> causes) {}

    private static final class Waiting {
        final Transaction transaction;
        final Map<Cause, Long> causes = new HashMap<>();
        int steps;

        Waiting(Transaction transaction) {
            this.transaction = transaction;
        }

        void take(Failed step) {
            steps += step.steps();
            step.causes()
                    .forEach((cause, count) ->
                            causes.merge(cause.in(transaction.own().label()), count, Long::sum));
        }

        boolean isComplete() {
            return steps >= Math.max(1, transaction.failedSteps());
        }

        Span span() {
            return transaction.span();
        }
    }

    public CauseTracker(ObjLongConsumer<Cause> causes) {
        this.causes = causes;
    }

    public void samplerSucceeded(String label) {
        if (!failedAtLastRun.isEmpty()) {
            failedAtLastRun.remove(label);
        }
    }

    /** A start of zero or less is unknown. */
    public void samplerFailed(Cause cause, long startMillis) {
        if (cause.wrong() != cause.kind().isUsuallyWrongAnswer()) {
            causes.accept(cause, 1);
        }
        failedAtLastRun.add(cause.label());
        closeEndedBefore(startMillis);
        pass(new Failed(startMillis, 1, Map.of(cause, 1L)));
    }

    public void transactionFailed(Transaction transaction) {
        long start = transaction.span().from();
        closeEndedBefore(start);
        Waiting open = new Waiting(transaction);
        while (!transaction.stepsFollow()
                && open.steps < transaction.failedSteps()
                && !recent.isEmpty()
                && startsFrom(recent.getLast(), start)) {
            open.take(recent.removeLast());
        }
        if (open.steps > 0 || (transaction.parent() && transaction.failedSteps() == 0)) {
            close(open);
            return;
        }
        if (waiting.size() == MOST_KEPT) {
            close(waiting.removeLast());
        }
        // Of two with the same span the inner one comes first: a parent precedes what it holds, and others follow it.
        if (transaction.parent()) {
            waiting.addFirst(open);
        } else {
            waiting.addLast(open);
        }
    }

    /** The user has ended. */
    public void finish() {
        closeEach(open -> true);
        while (!recent.isEmpty()) {
            for (Cause cause : recent.removeLast().causes().keySet()) {
                if (cause.role() == Role.SAMPLER && failedAtLastRun.remove(cause.label())) {
                    causes.accept(cause.asLast(), 1);
                }
            }
        }
    }

    private void closeEndedBefore(long millis) {
        // One that is no parent is reported ahead of a parent around it, and so ahead of that one's earlier steps too.
        closeEach(open -> (open.transaction.parent() || open.steps > 0) && !endsFrom(open, millis));
    }

    private void closeEach(Predicate<Waiting> ended) {
        if (waiting.isEmpty()) {
            return;
        }
        for (Waiting open : waiting.stream().sorted(INNER_FIRST).toList()) {
            if (ended.test(open) && waiting.remove(open)) {
                close(open);
            }
        }
    }

    private void close(Waiting ended) {
        Transaction transaction = ended.transaction;
        if (ended.causes.isEmpty() && transaction.parent()) {
            ended.causes.put(transaction.own(), 1L);
        }
        if (!ended.causes.isEmpty()) {
            ended.causes.forEach(causes::accept);
            pass(new Failed(transaction.span().from(), transaction.parent() ? 1 : ended.steps, ended.causes));
        }
    }

    /** Hands a failure to the innermost transaction that waits for it, or keeps it for one that is yet to end. */
    private void pass(Failed failed) {
        Optional<Waiting> around = waiting.stream()
                .filter(open -> endsFrom(open, failed.start())
                        && (open.transaction.parent()
                                || startsFrom(failed, open.span().from())))
                .min(INNER_FIRST);
        if (around.isEmpty()) {
            keep(failed);
            return;
        }
        around.get().take(failed);
        if (around.get().isComplete()) {
            waiting.remove(around.get());
            close(around.get());
        }
    }

    /** A user tends to fail alike again and again, and there may be thousands of users, so equal causes are shared. */
    private void keep(Failed failed) {
        Map<Cause, Long> shared = failed.causes();
        for (Failed earlier : recent) {
            if (earlier.causes().equals(shared)) {
                shared = earlier.causes();
                break;
            }
        }
        if (recent.size() == MOST_KEPT) {
            recent.removeFirst();
        }
        recent.addLast(new Failed(failed.start(), failed.steps(), shared));
    }

    private static boolean startsFrom(Failed failed, long millis) {
        return failed.start() <= 0 || failed.start() + CLOCK_SLACK >= millis;
    }

    private static boolean endsFrom(Waiting open, long millis) {
        return open.span().to() >= millis - CLOCK_SLACK;
    }
}
