package dev.proofload.jmeter.watch;

import dev.proofload.run.planned.PlannedLoad;
import java.time.Duration;
import java.util.Optional;

/** A thread group that can say what it is to do. Of any other, that is read from its settings and its users. */
public interface PlansItsLoad {
    /** The main controller of one user of such a group. For that user's thread. */
    interface User {
        long loopsDone();

        /** Whether the group has no more loops for this user, for another reason than a stop. */
        boolean isComplete();
    }

    PlannedLoad planned();

    /** After this no loop begins; empty when no time ends the group. */
    Optional<Duration> longest();

    /** Whether it looks for the load at which the limits break. */
    boolean searches();

    /** Whether no user is to begin another loop. For any thread. */
    boolean isOver();
}
