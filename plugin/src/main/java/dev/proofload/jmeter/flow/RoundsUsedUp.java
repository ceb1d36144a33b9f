package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * The failed step with which a {@link BoundedLoop} gives up. Only a sampler's failure reaches the transactions around it and
 * the thread group's action on an error. It stands in the running plan alone, and is never saved.
 */
public final class RoundsUsedUp extends AbstractSampler implements MakesNoSample {
    private static final long serialVersionUID = 1L;

    private String message = "";

    RoundsUsedUp saying(String what) {
        message = what;
        return this;
    }

    @Override
    public SampleResult sample(@Nullable Entry unused) {
        return PreciseResult.started(getName()).fail(ErrorKind.TIMEOUT, "rounds-used-up", message);
    }
}
