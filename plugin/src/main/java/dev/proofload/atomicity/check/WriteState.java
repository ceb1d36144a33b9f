package dev.proofload.atomicity.check;

import dev.proofload.stores.Outcome;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * All that the checker remembers of one write, in one long, so that millions fit in a small heap: what its attempts
 * were told, and four bits for each participant. Immutable.
 */
record WriteState(long bits) {
    static final WriteState NONE = new WriteState(0);

    private static final long RECORDED = 1;
    private static final long RETRIED = 2;
    private static final long ANY_ACKNOWLEDGED = 4;
    private static final long ANY_UNKNOWN = 8;
    private static final long SEEN = 16;
    private static final long SUSPECT = 32;
    private static final int FIRST_PARTICIPANT_BIT = 16;
    private static final long LAST_KNOWN = 7;
    private static final long STALE = 8;
    private static final List<Presence> PRESENCES = List.of(Presence.values());

    /** A suspicion that rested on one attempt's outcome does not survive another attempt. */
    WriteState attempted(Outcome outcome) {
        long told = outcome == Outcome.ACKNOWLEDGED ? ANY_ACKNOWLEDGED : outcome == Outcome.UNKNOWN ? ANY_UNKNOWN : 0;
        return new WriteState(has(RECORDED) ? (bits | told | RETRIED) & ~SUSPECT : bits | told | RECORDED);
    }

    Outcome outcome() {
        return has(ANY_ACKNOWLEDGED) ? Outcome.ACKNOWLEDGED : has(ANY_UNKNOWN) ? Outcome.UNKNOWN : Outcome.REFUSED;
    }

    /** A failed read keeps the last presence that was known, so that a flaky participant is not taken for change. */
    WriteState read(int participant, Presence presence) {
        int shift = shift(participant);
        if (presence == Presence.UNREADABLE) {
            return new WriteState(bits | (STALE << shift));
        }
        long others = bits & ~((STALE | LAST_KNOWN) << shift);
        return new WriteState(
                others | ((long) PRESENCES.indexOf(presence) << shift) | (presence.isVisible() ? SEEN : 0));
    }

    Presence lastKnown(int participant) {
        return PRESENCES.get((int) ((bits >>> shift(participant)) & LAST_KNOWN));
    }

    Presence presence(int participant) {
        return has(STALE << shift(participant)) ? Presence.UNREADABLE : lastKnown(participant);
    }

    WriteStatus status(int participants) {
        Set<Presence> held = EnumSet.noneOf(Presence.class);
        for (int participant = 0; participant < participants; participant++) {
            held.add(presence(participant));
        }
        return WriteStatus.of(outcome(), isRetried(), wasSeen(), held);
    }

    WriteState suspected() {
        return new WriteState(bits | SUSPECT);
    }

    /** What the checks beside the load hand on to the final sweep. */
    WriteState withMemoryOf(WriteState other) {
        return new WriteState(bits | (other.bits & (SEEN | SUSPECT)));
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
