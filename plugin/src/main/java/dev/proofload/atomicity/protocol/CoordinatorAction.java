package dev.proofload.atomicity.protocol;

import java.util.Locale;

/** One thing that a coordinator does. {@code toString()} is the name in a plan. */
public enum CoordinatorAction {
    /** Begins a new write. */
    PREPARE,
    COMMIT,
    ABORT,
    /** Commits a new write that was never prepared. */
    COMMIT_UNPREPARED,
    /** Prepares the same write under a second transaction, which is then aborted. */
    PREPARE_RIVAL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
