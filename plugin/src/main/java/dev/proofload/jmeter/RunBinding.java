package dev.proofload.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.run.Run;

/** Gives a plan's scripts the run that they are part of. */
public final class RunBinding {
    private RunBinding() {}

    public static Run current() {
        return CurrentRun.current();
    }
}
