package dev.proofload.jmeter;

import dev.proofload.run.PlannedLoad;

/** A thread group that can say what it is to do. Of any other, that is read from its settings and its users. */
public interface PlansItsLoad {
    /** The main controller of one user of such a group. For that user's thread. */
    interface User {
        long loopsDone();

        /** Whether the group has no more loops for this user, for another reason than a stop. */
        boolean isComplete();
    }

    PlannedLoad planned();

    /** Whether no user is to begin another loop. For any thread. */
    boolean isOver();
}
