package dev.proofload.load;

import java.time.Duration;
import java.util.Optional;

/** What ends a group's load, apart from its shape running out: whichever of the two comes first. */
public record Ending(Optional<Duration> duration, Optional<Long> loopsPerUser) {}
