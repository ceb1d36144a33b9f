package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.Interruption;
import dev.proofload.jmeter.element.SamplerWrapper;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/** Takes a sampler's place for one sample. Only {@link #interrupt} comes from another thread. */
final class WrappedSampler extends AbstractSampler implements SamplerWrapper, Interruptible {
    private static final long serialVersionUID = 1L;

    private final transient Sampler sampler;
    private final transient SamplePackage scope;
    private final transient Supplier<@Nullable SampleResult> sampling;
    private final transient Interruption waits;

    /** @param waits what else Stop must end, besides the sampler's own request */
    WrappedSampler(
            Sampler sampler, SamplePackage scope, Supplier<@Nullable SampleResult> sampling, Interruption waits) {
        this.sampler = sampler;
        this.scope = scope;
        this.sampling = sampling;
        this.waits = waits;
    }

    void install() {
        scope.setSampler(this);
    }

    @Override
    public Sampler wrapped() {
        return sampler;
    }

    @Override
    @SuppressWarnings("deprecation") // JMeter's engine still tells each sampler its thread's name.
    public @Nullable SampleResult sample(@Nullable Entry unused) {
        scope.setSampler(sampler);
        sampler.setThreadContext(getThreadContext());
        sampler.setThreadName(getThreadName());
        return sampling.get();
    }

    @Override
    public boolean interrupt() {
        boolean waited = waits.interrupt();
        return (sampler instanceof Interruptible request && request.interrupt()) || waited;
    }

    @Override
    public String getName() {
        return sampler.getName();
    }
}
