package dev.proofload.jmeter.internals;

import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.threads.JMeterThread;

/** Whether a user or the engine has been told to stop, which JMeter keeps in private, volatile fields. */
public final class RunningFlags {
    private RunningFlags() {}

    /** The other methods need this. */
    public static boolean areReadable() {
        return PrivateField.USER_RUNNING.exists() && PrivateField.ENGINE_RUNNING.exists();
    }

    public static boolean isRunning(JMeterThread user) {
        return PrivateField.USER_RUNNING.require(user, Boolean.class);
    }

    public static boolean isRunning(StandardJMeterEngine engine) {
        return PrivateField.ENGINE_RUNNING.require(engine, Boolean.class);
    }
}
