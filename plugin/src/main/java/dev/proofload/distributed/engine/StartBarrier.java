package dev.proofload.distributed.engine;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.StartListener;
import dev.proofload.jmeter.internals.TestClock;

/** Told of the start after all the plan's elements, it holds back every user until no engine has refused the run. */
record StartBarrier(EngineMember member) implements StartListener {
    @Override
    public void testStarted() {
        member.meetAll(CurrentRun.current());
        TestClock.restart();
    }
}
