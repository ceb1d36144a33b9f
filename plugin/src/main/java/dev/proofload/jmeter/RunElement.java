package dev.proofload.jmeter;

import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import org.apache.jmeter.testelement.TestStateListener;

/**
 * An element that takes part in the {@link Run}. JMeter calls these on the plan's own element, on the engine's thread;
 * the users' copies get the run from {@link RunBinding#current()}.
 */
public interface RunElement extends TestStateListener {

    /** Checks settings and sets up what users share. A {@link BadInputException} stops the run before any load. */
    void prepare(Run run);

    @Override
    default void testStarted() {
        Run run = RunBinding.start();
        try {
            prepare(run);
        } catch (BadInputException e) {
            run.refuse(e);
        }
    }

    @Override
    default void testStarted(String host) {
        testStarted();
    }

    @Override
    default void testEnded() {
        RunBinding.find().ifPresent(Run::end);
    }

    @Override
    default void testEnded(String host) {
        testEnded();
    }
}
