package dev.proofload.bench.vaadin;

import dev.proofload.bench.CpuCost;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.threads.JMeterContextService;

/** The CPU of one user's loops but the first and the last, which leaves out the run's start and end. */
public final class LoopClock extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;

    private final int loops;
    private volatile long startNanos;
    private volatile long endNanos;
    private volatile boolean failed;

    LoopClock(int loops) {
        this.loops = loops;
    }

    double millisPerLoop() {
        if (failed || endNanos == 0) {
            throw new IllegalStateException("A sample failed, or the user did not finish");
        }
        return (endNanos - startNanos) / 1e6 / (loops - 2);
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        int loop = JMeterContextService.getContext().getVariables().getIteration();
        if (!event.getResult().isSuccessful()) {
            failed = true;
        } else if (loop == 2 && startNanos == 0) {
            startNanos = CpuCost.cpuNanos();
        } else if (loop == loops && endNanos == 0) {
            endNanos = CpuCost.cpuNanos();
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
