package dev.proofload.jmeter.internals;

import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;

/** JMeter 5.6.3 counts an Open Model schedule from the start of the test, and fires at once what fell due meanwhile. */
public final class TestClock {
    private TestClock() {}

    /** Call on the engine's thread, after anything that delayed the first user. */
    public static void restart() {
        if (!RunningPlan.current().all(OpenModelThreadGroup.class).isEmpty()) {
            JMeterContextService.endTest();
            JMeterContextService.startTest();
        }
    }
}
