package dev.proofload.invariants.check;

import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.RecordedOperation;

/**
 * Follows the operations of one invariant: engine after engine, and within an engine in the order of time. An operation
 * that has no end ends last, as unknown.
 */
interface InvariantChecker {
    default void first(KeyReading reading) {}

    default void began(RecordedOperation operation) {}

    void ended(RecordedOperation operation);

    default void last(KeyReading reading, RecordedOperation asRead) {}

    /** Called after each pass over the histories. False asks for another. */
    boolean conclude();

    /** Whether the rest of this pass can tell it nothing. */
    default boolean hasSeenEnough() {
        return false;
    }
}
