package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Write;
import java.time.Duration;

/**
 * Speaks to a participant for one user. Each call returns the participant's yes or no, and throws when there was
 * neither, as on a timeout.
 */
public interface Driver extends AutoCloseable {
    /** How long a rival waits for the first transaction's lock. Still waiting then, it has not won. */
    Duration RIVAL_WAIT = Duration.ofSeconds(1);

    record Answer(boolean yes, String text) {}

    Answer prepare(String transaction, Write write, boolean rival) throws Exception;

    Answer commit(String transaction) throws Exception;

    Answer abort(String transaction) throws Exception;

    /** From another thread: ends a call that an interrupt of its own thread would not. */
    default void interrupt() {}

    @Override
    default void close() {}
}
