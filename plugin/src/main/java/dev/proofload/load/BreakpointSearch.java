package dev.proofload.load;

import java.util.OptionalInt;

/** Doubles the users until a level breaks, and then halves the gap until it is one user or 5%. */
final class BreakpointSearch {
    private final int ceiling;
    private int held;
    private int broke = Integer.MAX_VALUE;

    BreakpointSearch(int ceiling) {
        this.ceiling = ceiling;
    }

    /** The users to try next; empty when the search is done. */
    OptionalInt next() {
        if (broke == Integer.MAX_VALUE) {
            return held == ceiling ? OptionalInt.empty() : OptionalInt.of(Math.min(ceiling, Math.max(1, held * 2)));
        }
        return broke - held <= Math.max(1, held / 20) ? OptionalInt.empty() : OptionalInt.of((held + broke) / 2);
    }

    void found(int users, boolean holds) {
        if (holds) {
            held = users;
        } else {
            broke = users;
        }
    }
}
