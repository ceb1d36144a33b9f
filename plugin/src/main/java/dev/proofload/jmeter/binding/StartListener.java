package dev.proofload.jmeter.binding;

import org.apache.jmeter.testelement.TestStateListener;

/** Hears that a test starts, on one machine as on an engine, where JMeter calls other methods. */
public interface StartListener extends TestStateListener {
    @Override
    default void testStarted(String host) {
        testStarted();
    }

    @Override
    default void testEnded() {}

    @Override
    default void testEnded(String host) {
        testEnded();
    }
}
