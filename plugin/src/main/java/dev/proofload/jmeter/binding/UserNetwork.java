package dev.proofload.jmeter.binding;

import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.run.RunContext;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;

/** Whose connections a run's network faults act on. */
public final class UserNetwork {
    private UserNetwork() {}

    /** The faults of the load's users, which the schedule begins and ends. */
    public static NetworkFaults of(RunContext run) {
        return run.resource(NetworkFaults.class, "users", NetworkFaults::new);
    }

    /** For the connections of the calling thread. Set-up and tear-down get faults that nobody begins. */
    public static NetworkFaults ofCaller(RunContext run) {
        return isOfTheLoad(JMeterContextService.getContext().getThreadGroup())
                ? of(run)
                : run.resource(NetworkFaults.class, "set-up", NetworkFaults::new);
    }

    public static boolean isOfTheLoad(AbstractThreadGroup group) {
        return !(group instanceof SetupThreadGroup || group instanceof PostThreadGroup);
    }
}
