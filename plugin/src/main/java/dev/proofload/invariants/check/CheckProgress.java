package dev.proofload.invariants.check;

import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.OutcomeCounts;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.stores.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one invariant through its passes: those of its checker, and then one for its stories. For one thread. */
final class CheckProgress implements InvariantChecker {
    private final CheckContext context;
    private final OutcomeCounts outcomes = new OutcomeCounts();
    private final FirstOfMany unreadable = new FirstOfMany();

    /** Null once it has concluded or given up, which frees its tables. */
    private @Nullable InvariantChecker checker;

    private boolean counted;
    private boolean gathering;
    private boolean done;

    CheckProgress(CheckContext context) {
        this.context = context;
        checker = switch (context.rule.kind()) {
            case COUNTER -> new CounterChecker(context);
            case UNIQUE -> new UniqueChecker(context);
            case REGISTER -> new RegisterChecker(context);
        };
    }

    @Override
    public void first(KeyReading reading) {
        note(reading, "before");
        tell(inner -> inner.first(reading));
    }

    @Override
    public void began(RecordedOperation operation) {
        tell(inner -> inner.began(operation));
    }

    @Override
    public void ended(RecordedOperation operation) {
        if (!counted) {
            outcomes.add(operation.outcome(), operation.attempts());
        }
        gather(operation);
        tell(inner -> inner.ended(operation));
    }

    @Override
    public void last(KeyReading reading, RecordedOperation asRead) {
        note(reading, "after");
        if (reading.problem() == null) {
            gather(asRead);
        }
        tell(inner -> inner.last(reading, asRead));
    }

    @Override
    public boolean conclude() {
        counted = true;
        if (gathering) {
            done = true;
        } else if (checker == null || checker.conclude()) {
            checker = null;
            gathering = true;
            done = context.drafts.isEmpty();
        }
        return done;
    }

    @Override
    public boolean hasSeenEnough() {
        return gathering && context.drafts.stream().allMatch(StoryDraft::isComplete);
    }

    boolean isDone() {
        return done;
    }

    CheckedInvariant result() {
        if (outcomes.of(Outcome.ACKNOWLEDGED) == 0) {
            context.doubts.clear();
            context.doubts.add("None of its operations was acknowledged. Check that a step with an effect on it ran"
                    + " and succeeded, and the step's rules for a commit.");
        }
        if (!context.histories().areWhole()) {
            context.doubts.add("The history is not whole, as when the run is interrupted or killed"
                    + (context.histories().engines() > 1 ? ", or an engine is lost." : "."));
        }
        unreadable.sentence("reading", "failed").ifPresent(context.doubts::add);
        return new CheckedInvariant(
                context.rule,
                outcomes,
                context.checked,
                context.figures,
                List.copyOf(context.doubts),
                context.drafts.stream()
                        .sorted(Comparator.comparing(StoryDraft::figure))
                        .map(StoryDraft::story)
                        .toList());
    }

    private void note(KeyReading reading, String when) {
        if (!counted && reading.problem() != null) {
            unreadable.add(() -> StoryWords.key(reading.key()) + ", " + when + " the load: " + reading.problem());
        }
    }

    private void gather(RecordedOperation operation) {
        if (gathering) {
            context.drafts.forEach(draft -> draft.offer(operation));
        }
    }

    private void tell(Consumer<InvariantChecker> event) {
        try {
            if (checker != null) {
                event.accept(checker);
            }
        } catch (MemoryBudget.Exceeded e) {
            checker = null;
            // What was found up to here stands, but a figure of 0 would claim too much.
            context.figures.values().removeIf(figure -> figure.signum() == 0);
            context.doubts.add("Its history is too large to check in this heap. Check the run's folder again with"
                    + " more, such as JAVA_OPTS=-Xmx4g proofload report FOLDER.");
        }
    }
}
