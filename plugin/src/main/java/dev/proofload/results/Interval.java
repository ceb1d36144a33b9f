package dev.proofload.results;

import org.jspecify.annotations.Nullable;

/**
 * What happened within one second of the wall clock, or the part of it before or after a change of level. Every
 * result of a run is a fold over these.
 *
 * @param atMillis when the interval began
 * @param active the part of it in which there was load; none during set-up and drain
 * @param userMillis live users, summed over each millisecond, which stays right when intervals are merged
 */
public record Interval(
        long atMillis,
        Span active,
        long userMillis,
        boolean warmUp,
        @Nullable Step step,
        Tally tally) {}
