package dev.proofload.atomicity.check;

import java.util.List;
import java.util.Optional;

/** The participants as the checker sees them. They are numbered by their place in {@link #names}. */
public interface Stores {
    /** A {@link WriteState} has room for no more. */
    int MOST = 12;

    /** Reads that belong together: a listing is fetched once for all of them. */
    interface Round {
        /** For each participant, a reading for each write. */
        List<List<Reading>> read(List<Write> writes);
    }

    /**
     * What is known of a participant's latest listing.
     *
     * @param shrank whether it was once longer, which no cap explains
     * @param saysMore whether the reply itself tells of entries that it left out
     * @param declaredComplete whether the user vouches for it
     */
    record Listing(long size, boolean shrank, boolean saysMore, boolean declaredComplete) {}

    List<String> names();

    /** Whether this participant can be asked about the write. One that cannot reads as unreadable. */
    boolean canTrace(Write write, int participant);

    /** Whether every participant can, without which a write cannot be cleared. */
    default boolean canTrace(Write write) {
        return tracers(write) == names().size();
    }

    /** How many participants can be asked about the write. */
    default int tracers(Write write) {
        int able = 0;
        for (int participant = 0; participant < names().size(); participant++) {
            able += canTrace(write, participant) ? 1 : 0;
        }
        return able;
    }

    /** How many writes can be read right now without waiting for the cap on reads. */
    int allowance();

    Round round(boolean afterLoad);

    /** Empty for a participant that is read by look-up. */
    Optional<Listing> listing(int participant);
}
