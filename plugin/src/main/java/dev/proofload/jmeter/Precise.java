package dev.proofload.jmeter;

import dev.proofload.results.ErrorKind;
import java.util.Optional;

/** A result that has a duration in nanoseconds and knows why it failed. Most are a {@link PreciseResult}. */
public interface Precise {
    long durationNanos();

    /** Empty when the sampler itself saw nothing wrong, though an assertion may have. */
    Optional<ErrorKind> errorKind();
}
