package dev.proofload.testing;

import static org.awaitility.Awaitility.await;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.network.FaultReach;
import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.run.Run;
import java.time.Duration;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;

/** Switches the network between two steps of one user, so that a test needs no clock. */
public final class NetworkStep extends AbstractSampler implements MakesNoSample, RunElement {
    private static final long serialVersionUID = 1L;
    private static final String NAME = "test";

    private static volatile Thread ending;

    public static NetworkStep begin(String fault) {
        return Plans.element(new NetworkStep(), "Begin", "fault=" + fault);
    }

    /** For a fault that keeps its user waiting. It ends once it has acted on something. */
    public static NetworkStep untilFelt(String fault) {
        return Plans.element(begin(fault), "Begin", "untilFelt=true");
    }

    public static NetworkStep end() {
        return begin("");
    }

    @Override
    public void prepare(Run run) {
        FaultReach.prepare(run);
    }

    @Override
    public SampleResult sample(Entry unused) {
        await().pollDelay(Duration.ZERO).until(() -> ending == null || !ending.isAlive());
        NetworkFaults faults = UserNetwork.of(CurrentRun.current());
        if (getPropertyAsString("fault").isEmpty()) {
            faults.end(NAME);
            return null;
        }
        long before = faults.actions();
        faults.begin(NAME, NetworkFault.parse(getPropertyAsString("fault")));
        if (getPropertyAsBoolean("untilFelt")) {
            ending = new Thread(() -> {
                await().pollInterval(Duration.ofMillis(5)).until(() -> faults.actions() > before);
                faults.end(NAME);
            });
            ending.start();
        }
        return null;
    }
}
