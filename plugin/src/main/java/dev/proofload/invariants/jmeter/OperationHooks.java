package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.jmeter.element.SamplerWrapper;
import java.util.Objects;
import org.apache.jmeter.assertions.Assertion;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.timers.Timer;
import org.jspecify.annotations.Nullable;

/**
 * Stands first under a sampler that is an operation, during a run, and is never saved. Before the sampler's own
 * pre-processors it makes the idempotency key, after the timers it wraps the sampler, and after the extractors it records the end.
 */
public final class OperationHooks extends FixedElement
        implements PreProcessor, Timer, SamplerWrapper.Installer, Assertion, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable OperationStep step;
    private transient @Nullable UserOperations operations;

    static OperationHooks of(OperationStep step) {
        OperationHooks hooks = new OperationHooks();
        hooks.setName("Effects");
        hooks.step = step;
        return hooks;
    }

    @Override
    public void process() {
        if (operations == null) {
            operations = new UserOperations(
                    CurrentRun.current(),
                    Objects.requireNonNull(step),
                    getThreadContext().getCurrentSampler());
        }
        operations.announce();
    }

    @Override
    public long delay() {
        Objects.requireNonNull(operations).wrapSampler();
        return 0;
    }

    @Override
    public AssertionResult getResult(SampleResult result) {
        AssertionResult verdict = new AssertionResult(getName());
        String complaint = operations == null ? null : operations.end();
        return complaint == null ? verdict : verdict.setResultForFailure(complaint);
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        if (operations != null) {
            operations.close();
        }
    }

    @Override
    public Object clone() {
        OperationHooks copy = (OperationHooks) super.clone();
        copy.step = step;
        return copy;
    }
}
