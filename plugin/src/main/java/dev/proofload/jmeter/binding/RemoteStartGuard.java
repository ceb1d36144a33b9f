package dev.proofload.jmeter.binding;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.jmeter.util.JMeterUtils;

/**
 * Keeps the element that holds it from being sent to engines by {@code jmeter -R} or Remote Start, where each would run
 * the whole load on the same accounts and judge it alone. Being serialised is all that an element sees of that on the
 * controller, which is where the user is looking.
 */
public final class RemoteStartGuard implements Serializable {
    /** The property that lists a run's engines. */
    public static final String ENGINES = "proofload.engines";

    public static final String ADVICE =
            "A plan with a Proofload Verdict cannot be started by jmeter -R or Remote Start, which would"
                    + " give no verdict. Start \"proofload engine --port N\" on each machine, and use"
                    + " \"proofload run PLAN --engines HOST:PORT,...\".";

    private static final long serialVersionUID = 1L;

    private void writeObject(ObjectOutputStream out) throws IOException {
        // The GUI also serialises what is copied or dragged.
        if (out.getClass().getName().startsWith("sun.rmi.") && JMeterUtils.getProperty(ENGINES) == null) {
            throw new IllegalStateException(ADVICE);
        }
        out.defaultWriteObject();
    }
}
