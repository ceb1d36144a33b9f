package dev.proofload.jmeter.samples;

import org.apache.jmeter.threads.JMeterVariables;

/**
 * How long a user's loop waited for a free user. A thread group leaves it here, in the user's variables, and the verdict
 * adds it to the loop's first sample, whatever sampler that is. For that user's thread.
 */
public final class LateStart {
    /** The loop has no intended start, or its wait has been taken. */
    public static final long NONE = -1;

    private static final String VARIABLE = "proofload.lateStart";

    private long nanos = NONE;

    private LateStart() {}

    public static LateStart of(JMeterVariables variables) {
        if (variables.getObject(VARIABLE) instanceof LateStart known) {
            return known;
        }
        LateStart made = new LateStart();
        variables.putObject(VARIABLE, made);
        return made;
    }

    /** Call as the loop begins. */
    public void set(long waitNanos) {
        nanos = waitNanos;
    }

    public long take() {
        long taken = nanos;
        nanos = NONE;
        return taken;
    }
}
