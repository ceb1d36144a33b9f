package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Holding;
import dev.proofload.atomicity.check.Write;
import java.util.Optional;
import java.util.Set;

/** One move that was answered, and what the protocol asks of it. Immutable, and free of I/O. */
public record Exchange(Move move, Phase before, Driver.Answer answer, Write write) {
    /** Where the user's transaction stands. */
    public enum Phase {
        /** None has begun, it was voted down, or an answer was lost: no rule applies. */
        NONE,
        PREPARED,
        COMMITTED,
        ABORTED
    }

    /**
     * What one rule asks of this exchange.
     *
     * @param answerHolds whether the answer itself was one that the rule allows
     * @param allowed what the participant may hold afterwards
     */
    public record Duty(Rule rule, boolean answerHolds, Set<Holding> allowed) {}

    public Optional<Duty> duty() {
        Set<Holding> absent = Set.of(Holding.ABSENT);
        Set<Holding> invisible = Set.of(Holding.ABSENT, Holding.PREPARED);
        Set<Holding> present = Set.of(Holding.PRESENT);
        if (move == Move.PREPARE) {
            return answer.yes() ? duty(Rule.PREPARED_INVISIBLE, true, invisible) : Optional.empty();
        } else if (move == Move.COMMIT_UNPREPARED) {
            return duty(Rule.COMMIT_NEEDS_PREPARE, !answer.yes(), absent);
        } else if (move == Move.PREPARE_RIVAL) {
            return before == Phase.PREPARED ? duty(Rule.ONE_WINNER, !answer.yes(), Set.of()) : Optional.empty();
        }
        boolean commit = move == Move.COMMIT;
        // A participant may have forgotten a finished transaction, so a repeat may be answered either way.
        return switch (before) {
            case NONE -> Optional.empty();
            case PREPARED ->
                commit
                        ? duty(Rule.COMMITS_AFTER_YES, answer.yes(), present)
                        : duty(Rule.GONE_AFTER_ABORT, true, absent);
            case COMMITTED -> duty(Rule.REPEAT_HARMLESS, true, present);
            case ABORTED -> duty(commit ? Rule.GONE_AFTER_ABORT : Rule.REPEAT_HARMLESS, true, absent);
        };
    }

    Phase after() {
        return switch (move) {
            case PREPARE -> answer.yes() ? Phase.PREPARED : Phase.NONE;
            case COMMIT -> before == Phase.PREPARED ? Phase.COMMITTED : before;
            case ABORT -> before == Phase.PREPARED ? Phase.ABORTED : before;
            case COMMIT_UNPREPARED -> Phase.NONE;
            case PREPARE_RIVAL -> before;
        };
    }

    private static Optional<Duty> duty(Rule rule, boolean answerHolds, Set<Holding> allowed) {
        return Optional.of(new Duty(rule, answerHolds, allowed));
    }
}
