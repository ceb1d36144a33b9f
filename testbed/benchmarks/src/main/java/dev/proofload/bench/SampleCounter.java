package dev.proofload.bench;

import java.util.concurrent.atomic.LongAdder;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.testelement.AbstractTestElement;

/** Counts successful samples, at the same small cost in every arm of a benchmark. */
public final class SampleCounter extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;

    private final LongAdder successes = new LongAdder();

    public long successes() {
        return successes.sum();
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        if (event.getResult().isSuccessful()) {
            successes.increment();
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
