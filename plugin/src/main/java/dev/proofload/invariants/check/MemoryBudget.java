package dev.proofload.invariants.check;

/** What the checkers of one history may hold between them. For one thread. */
final class MemoryBudget {
    private long bytesLeft;

    /** The checker that meets this gives up, so that the others can go on. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    MemoryBudget(long bytes) {
        bytesLeft = bytes;
    }

    void take(long bytes) {
        if (bytes > bytesLeft) {
            throw new Exceeded();
        }
        bytesLeft -= bytes;
    }
}
