package dev.proofload.jmeter.think;

import java.time.Duration;
import java.util.Optional;

/** What a user's client does while the user thinks, such as a page's heartbeats. For that user's thread. */
public interface BackgroundWork {
    /** A config element whose user has such work. The nearest one in a pause's scope is asked. */
    interface Source {
        /** Empty while the user has no client. */
        Optional<? extends BackgroundWork> backgroundWork();
    }

    void pauseStarted(Duration length);

    /** Does each task that is due, once, so that a slow server cannot keep the user here. */
    void sendBackground();

    /** Sleeps until a task is due, but no longer than this. The end of the run interrupts it. */
    void awaitBackground(long nanos) throws InterruptedException;
}
