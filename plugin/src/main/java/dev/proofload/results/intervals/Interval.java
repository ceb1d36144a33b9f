package dev.proofload.results.intervals;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.proofload.results.Span;
import dev.proofload.results.measures.Tally;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What happened within one second of the wall clock, or the part of it before or after a change of level. Every
 * result of a run is a fold over these.
 *
 * @param atMillis when the interval began
 * @param active the part of it in which there was load; none during set-up and drain
 * @param userMillis live users, summed over each millisecond, which stays right when intervals are merged
 * @param faults never null once made; it is stored only when it holds something
 */
public record Interval(
        long atMillis,
        Span active,
        long userMillis,
        boolean warmUp,
        @Nullable LoadStep step,
        Tally tally,

        @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = NoFaults.class)
        FaultData faults) {
    public Interval {
        faults = Objects.requireNonNullElse(faults, FaultData.NONE);
    }

    public Interval(long atMillis, Span active, long userMillis, boolean warmUp, @Nullable LoadStep step, Tally tally) {
        this(atMillis, active, userMillis, warmUp, step, tally, FaultData.NONE);
    }

    /** Jackson leaves out a value that its filter equals. */
    static final class NoFaults {
        @Override
        public boolean equals(@Nullable Object value) {
            return FaultData.NONE.equals(value);
        }

        @Override
        public int hashCode() {
            return FaultData.NONE.hashCode();
        }
    }
}
