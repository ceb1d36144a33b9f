package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.TestClock;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;

/**
 * An element that takes part in the {@link Run}. JMeter calls these on the plan's own element, on the engine's thread;
 * the users' copies get the run from {@link CurrentRun#current()}.
 */
public interface RunElement extends StartListener {

    /** Checks settings and sets up what users share. A {@link BadInputException} stops the run before any load. */
    void prepare(Run run);

    /**
     * Makes the client ready before the clock starts, so that loading its classes and starting its threads is not charged
     * to the target. It must send the target nothing. It follows {@link #prepare}, unless the run has been refused.
     */
    default void makeClientReady(Run run) {}

    @Override
    default void testStarted() {
        Run run = CurrentRun.start();
        try {
            if (!LeftOutElements.of(run).contains(this)) {
                prepare(run);
                if (!run.isRefused()) {
                    makeClientReady(run);
                }
            }
        } catch (BadInputException e) {
            run.refuse(e);
        }
        TestClock.restart();
    }

    @Override
    default void testEnded() {
        CurrentRun.find().ifPresent(Run::end);
    }
}
