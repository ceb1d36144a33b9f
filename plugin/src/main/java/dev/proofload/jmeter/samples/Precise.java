package dev.proofload.jmeter.samples;

import dev.proofload.results.ErrorKind;
import java.util.Optional;

/** A result that has a duration in nanoseconds and knows why it failed. Most are a {@link PreciseResult}. */
public interface Precise {
    long durationNanos();

    /** Makes an ended result stand for several attempts, which took this long and have just ended. */
    void span(long nanos);

    /** Empty when the sampler itself saw nothing wrong, though an assertion may have. */
    Optional<ErrorKind> errorKind();

    /** Whether the response data of a failure is an outline of the user's screen, and no reply. */
    default boolean holdsScreen() {
        return false;
    }

    /**
     * For a result that makes its headers' text only when asked. It may answer false when no header of the request or the reply
     * has a name that {@code Secrets.maySignifySecret}, and a success's headers are then not read.
     */
    default boolean mayHaveSecretHeaders() {
        return true;
    }
}
