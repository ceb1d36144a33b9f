package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Write;
import java.util.Optional;
import java.util.Set;

/** One action that was answered, and what the protocol asks of it. Immutable, and free of I/O. */
public record AnsweredAction(CoordinatorAction action, Phase before, Driver.Answer answer, Write write) {
    /** Where the user's transaction stands. */
    public enum Phase {
        /** None has begun, it was voted down, or an answer was lost: no rule applies. */
        NONE,
        PREPARED,
        COMMITTED,
        ABORTED
    }

    /**
     * What one rule asks of this action.
     *
     * @param answerHolds whether the answer itself was one that the rule allows
     * @param allowed what the participant may hold afterwards
     */
    public record Requirement(Rule rule, boolean answerHolds, Set<Presence> allowed) {}

    public Optional<Requirement> requirement() {
        Set<Presence> absent = Set.of(Presence.ABSENT);
        Set<Presence> invisible = Set.of(Presence.ABSENT, Presence.PREPARED);
        Set<Presence> present = Set.of(Presence.PRESENT);
        if (action == CoordinatorAction.PREPARE) {
            return answer.yes() ? requirement(Rule.PREPARED_INVISIBLE, true, invisible) : Optional.empty();
        } else if (action == CoordinatorAction.COMMIT_UNPREPARED) {
            return requirement(Rule.COMMIT_NEEDS_PREPARE, !answer.yes(), absent);
        } else if (action == CoordinatorAction.PREPARE_RIVAL) {
            return before == Phase.PREPARED ? requirement(Rule.ONE_WINNER, !answer.yes(), Set.of()) : Optional.empty();
        }
        boolean commit = action == CoordinatorAction.COMMIT;
        // A participant may have forgotten a finished transaction, so a repeat may be answered either way.
        return switch (before) {
            case NONE -> Optional.empty();
            case PREPARED ->
                commit
                        ? requirement(Rule.COMMITS_AFTER_YES, answer.yes(), present)
                        : requirement(Rule.GONE_AFTER_ABORT, true, absent);
            case COMMITTED -> requirement(Rule.REPEAT_HARMLESS, true, present);
            case ABORTED -> requirement(commit ? Rule.GONE_AFTER_ABORT : Rule.REPEAT_HARMLESS, true, absent);
        };
    }

    Phase after() {
        return switch (action) {
            case PREPARE -> answer.yes() ? Phase.PREPARED : Phase.NONE;
            case COMMIT -> before == Phase.PREPARED ? Phase.COMMITTED : before;
            case ABORT -> before == Phase.PREPARED ? Phase.ABORTED : before;
            case COMMIT_UNPREPARED -> Phase.NONE;
            case PREPARE_RIVAL -> before;
        };
    }

    private static Optional<Requirement> requirement(Rule rule, boolean answerHolds, Set<Presence> allowed) {
        return Optional.of(new Requirement(rule, answerHolds, allowed));
    }
}
