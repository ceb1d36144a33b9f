package dev.proofload.jmeter;

import java.util.OptionalLong;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/**
 * How long after its intended start a user's loop began. A thread group leaves it in the user's variables, and the
 * verdict adds it to the loop's first sample, whatever sampler that is.
 */
public final class LateStart {
    private static final String VARIABLE = "proofload.lateStart";

    private LateStart() {}

    /** Call on the user's thread as the loop begins. */
    public static void set(long nanos) {
        JMeterContextService.getContext().getVariables().putObject(VARIABLE, nanos);
    }

    /** Empty for a loop that had no intended start. */
    static OptionalLong take(JMeterVariables variables) {
        return variables.remove(VARIABLE) instanceof Long nanos ? OptionalLong.of(nanos) : OptionalLong.empty();
    }
}
