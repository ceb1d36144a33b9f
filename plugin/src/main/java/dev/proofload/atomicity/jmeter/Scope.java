package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.internals.RunningPlan;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.SetupThreadGroup;

/** What surrounds an element in the running plan. */
final class Scope {
    private Scope() {}

    /** For {@code prepare}. Such a group may make what a reader needs: a table, a token or the store itself. */
    static boolean hasSetUpGroup() {
        return !RunningPlan.current().all(SetupThreadGroup.class).isEmpty();
    }

    /** For {@code prepare}. An engine that has been stopped no longer shows its plan. */
    static boolean isStopped() {
        return RunningPlan.current().all(TestPlan.class).isEmpty();
    }

    /** Ends the run, and the calling user before its first sample, if a reader failed its trial. */
    static void stopIfUnreadable() {
        if (ReaderTrial.of(CurrentRun.current()).stopIfFailed()) {
            JMeterContextService.getContext().getThread().stop();
        }
    }
}
