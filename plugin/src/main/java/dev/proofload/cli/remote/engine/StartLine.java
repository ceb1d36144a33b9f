package dev.proofload.cli.remote.engine;

import dev.proofload.jmeter.OpenModel;
import dev.proofload.jmeter.RunBinding;
import org.apache.jmeter.testelement.TestStateListener;

/** Told of the start after all the plan's elements, it holds back every user until no engine has refused the run. */
record StartLine(Membership membership) implements TestStateListener {
    @Override
    public void testStarted() {
        membership.meetAll(RunBinding.current());
        OpenModel.restartClock();
    }

    @Override
    public void testStarted(String host) {
        testStarted();
    }

    @Override
    public void testEnded() {}

    @Override
    public void testEnded(String host) {}
}
