package dev.proofload.bench;

import dev.proofload.results.Numbers;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.AbstractTestElement;

/** Counts samples, at the same small cost on every side of a comparison. All users share it. */
public final class SampleCounter extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;

    private final LongAdder successes = new LongAdder();
    private final LongAdder failures = new LongAdder();
    private final String label;

    public SampleCounter() {
        this("");
    }

    /** Counts the successes of this label only, and the failures of all. */
    public SampleCounter(String label) {
        this.label = label;
    }

    public long successes() {
        return successes.sum();
    }

    public long failures() {
        return failures.sum();
    }

    /** Waits this long, and gives the successes a second meanwhile. */
    public double rateOver(Duration time) {
        long start = System.nanoTime();
        long before = successes();
        CpuCost.pause(time);
        return (successes() - before) * 1e9 / (System.nanoTime() - start);
    }

    public void awaitSuccesses(long count, Duration longestWait) {
        long deadline = System.nanoTime() + longestWait.toNanos();
        while (successes() < count) {
            if (System.nanoTime() - deadline > 0) {
                throw new IllegalStateException("Only " + successes() + " of " + Numbers.counted(count, "sample")
                        + " succeeded within " + longestWait.toSeconds() + " s, and " + failures() + " failed");
            }
            CpuCost.pause(Duration.ofMillis(20));
        }
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        SampleResult result = event.getResult();
        if (!result.isSuccessful()) {
            failures.increment();
        } else if (label.isEmpty() || label.equals(result.getSampleLabel())) {
            successes.increment();
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
