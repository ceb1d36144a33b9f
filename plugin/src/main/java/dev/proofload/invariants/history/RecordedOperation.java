package dev.proofload.invariants.history;

import dev.proofload.stores.Outcome;
import java.util.List;

/**
 * An operation from its start to its end. Times are nanoseconds on its engine's clock.
 *
 * @param id tells it from the operations of all engines
 * @param ended {@link #NEVER} when the history has no end for it
 * @param found empty unless it was acknowledged
 */
public record RecordedOperation(
        long id,
        String user,
        String step,
        long began,
        long ended,
        Outcome outcome,
        String answer,
        int attempts,
        List<KeyEffect> effects,
        List<KeyEffect> found) {
    public static final long NEVER = Long.MAX_VALUE;

    /** Of one engine. */
    public static final long MOST = 1L << 47;

    private static final int ENGINE_SHIFT = 48;
    private static final long FIRST_OF_READINGS = MOST;

    /** As it stands until it ends. */
    public static RecordedOperation of(int engine, HistoryEvent.Began began) {
        return new RecordedOperation(
                (long) engine << ENGINE_SHIFT | began.id(),
                began.user(),
                began.step(),
                began.time(),
                NEVER,
                Outcome.UNKNOWN,
                "",
                1,
                began.effects(),
                List.of());
    }

    /** The engine's final reading of this number, as a read. */
    public static RecordedOperation of(int engine, long number, HistoryEvent.FinalReading last) {
        KeyReading reading = last.reading();
        return new RecordedOperation(
                (long) engine << ENGINE_SHIFT | FIRST_OF_READINGS | number,
                "the reader",
                "Final reading",
                last.began(),
                last.time(),
                Outcome.ACKNOWLEDGED,
                "",
                1,
                List.of(KeyEffect.read(reading.invariant(), reading.key(), null)),
                List.of(reading.asRead()));
    }

    public static int engineOf(long id) {
        return (int) (id >>> ENGINE_SHIFT);
    }

    public RecordedOperation with(HistoryEvent.Ended end) {
        List<KeyEffect> confirmed = end.outcome() == Outcome.ACKNOWLEDGED ? end.found() : List.of();
        return new RecordedOperation(
                id, user, step, began, end.time(), end.outcome(), end.answer(), end.attempts(), effects, confirmed);
    }

    public int engine() {
        return engineOf(id);
    }

    public boolean isFinalReading() {
        return (id & FIRST_OF_READINGS) != 0;
    }
}
