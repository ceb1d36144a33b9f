package dev.proofload.jmeter.element;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.SampleResult;

/** One sample's request, worked out once, so that it can be sent several times. For the user's thread. */
public interface PreparedRequest {
    /** A sampler of ours that can prepare one. */
    interface Maker {
        /** Sends nothing. The request carries the key under that name, unless the name is empty or the plan gives it. */
        PreparedRequest prepareRequest(String keyHeader, String key);
    }

    SampleResult send();

    /** Another thread may call it, to send the request beside {@link #send}. The user's thread then gets the result. */
    Callable<Supplier<SampleResult>> copy();
}
