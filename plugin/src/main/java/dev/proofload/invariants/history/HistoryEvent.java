package dev.proofload.invariants.history;

import dev.proofload.stores.Outcome;
import java.util.List;

/** One line of a history. Times are nanoseconds since its header, on one monotonic clock. */
public sealed interface HistoryEvent {
    /** An event that has a place in the order of time. */
    sealed interface Timed extends HistoryEvent {
        long time();
    }

    /** Its start is when its clock stood at 0, by the controller's calendar. */
    record Header(int format, String run, int engine, int engines, long startedAtMillis) implements HistoryEvent {}

    record Declared(InvariantRule rule) implements HistoryEvent {}

    record FirstReading(long time, KeyReading reading) implements Timed {}

    /** Ids count the operations of one history from 0. */
    record Began(long id, long time, String user, String step, List<KeyEffect> effects) implements Timed {}

    /** What it found are its claims and reads, with the values that the reply gave them. */
    record Ended(long id, long time, Outcome outcome, String answer, int attempts, List<KeyEffect> found)
            implements Timed {}

    /** It began before the reader asked. */
    record FinalReading(long began, long time, KeyReading reading) implements Timed {}

    /** Nothing is missing from the history. */
    record Finished(long time) implements Timed {}
}
