package dev.proofload.atomicity.check;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * All that the checker remembers of one write, in one long, so that millions fit in a small heap: what its attempts
 * were told, and four bits for each participant. Immutable.
 */
record Trail(long bits) {
    static final Trail NONE = new Trail(0);

    private static final long RECORDED = 1;
    private static final long RETRIED = 2;
    private static final long ANY_ACKNOWLEDGED = 4;
    private static final long ANY_UNKNOWN = 8;
    private static final long SEEN = 16;
    private static final long SUSPECT = 32;
    private static final int FIRST_PARTICIPANT_BIT = 16;
    private static final long LAST_KNOWN = 7;
    private static final long STALE = 8;
    private static final List<Holding> HOLDINGS = List.of(Holding.values());

    /** A suspicion that rested on one attempt's outcome does not survive another attempt. */
    Trail attempted(Outcome outcome) {
        long told = outcome == Outcome.ACKNOWLEDGED ? ANY_ACKNOWLEDGED : outcome == Outcome.UNKNOWN ? ANY_UNKNOWN : 0;
        return new Trail(has(RECORDED) ? (bits | told | RETRIED) & ~SUSPECT : bits | told | RECORDED);
    }

    Outcome outcome() {
        return has(ANY_ACKNOWLEDGED) ? Outcome.ACKNOWLEDGED : has(ANY_UNKNOWN) ? Outcome.UNKNOWN : Outcome.REFUSED;
    }

    /** A failed read keeps the last holding that was known, so that a flaky participant is not taken for change. */
    Trail read(int participant, Holding holding) {
        int shift = shift(participant);
        if (holding == Holding.UNREADABLE) {
            return new Trail(bits | (STALE << shift));
        }
        long others = bits & ~((STALE | LAST_KNOWN) << shift);
        return new Trail(others | ((long) HOLDINGS.indexOf(holding) << shift) | (holding.isVisible() ? SEEN : 0));
    }

    Holding lastKnown(int participant) {
        return HOLDINGS.get((int) ((bits >>> shift(participant)) & LAST_KNOWN));
    }

    Holding holding(int participant) {
        return has(STALE << shift(participant)) ? Holding.UNREADABLE : lastKnown(participant);
    }

    Standing standing(int participants) {
        Set<Holding> held = EnumSet.noneOf(Holding.class);
        for (int participant = 0; participant < participants; participant++) {
            held.add(holding(participant));
        }
        return Standing.of(outcome(), isRetried(), wasSeen(), held);
    }

    Trail suspected() {
        return new Trail(bits | SUSPECT);
    }

    /** What the checks beside the load hand on to the final sweep. */
    Trail withMemoryOf(Trail other) {
        return new Trail(bits | (other.bits & (SEEN | SUSPECT)));
    }

    boolean isRetried() {
        return has(RETRIED);
    }

    boolean wasSeen() {
        return has(SEEN);
    }

    boolean wasSuspect() {
        return has(SUSPECT);
    }

    private boolean has(long flag) {
        return (bits & flag) != 0;
    }

    private static int shift(int participant) {
        return FIRST_PARTICIPANT_BIT + 4 * participant;
    }
}
