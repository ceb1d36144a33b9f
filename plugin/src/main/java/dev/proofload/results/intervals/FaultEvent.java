package dev.proofload.results.intervals;

import java.io.Serializable;

/**
 * A fault began or was healed.
 *
 * @param number which of the faults of that name it is, from 1
 * @param loadStartMillis when the measured load began, on the same clock as {@code atMillis}
 * @param network the network fault as a plan writes it; empty for a command
 */
public record FaultEvent(Kind kind, String name, int number, long atMillis, long loadStartMillis, String network)
        implements Serializable {
    public enum Kind {
        STARTED,
        HEALED,
        /** Before its time, because the load had ended. */
        HEALED_AT_END
    }

    boolean isOfSameFault(FaultEvent other) {
        return name.equals(other.name) && number == other.number && loadStartMillis == other.loadStartMillis;
    }

    FaultEvent movedBack(long millis) {
        return new FaultEvent(kind, name, number, atMillis - millis, loadStartMillis - millis, network);
    }
}
