package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Write;
import java.util.List;

/** Fetches what one participant holds. Making one sends nothing. Several threads call it at once. */
interface Reader extends AutoCloseable {
    /** Throws when the participant cannot be read. A listing is asked with no writes. */
    void fetch(Query query, List<Write> writes, Found into) throws Exception;

    @Override
    default void close() {}
}
