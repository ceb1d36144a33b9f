package dev.proofload.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.testelement.AbstractTestElement;

/**
 * Lets its thread group run only during its turn. Groups of one run can then take turns far more often than whole runs
 * can, which is what it takes to see a few percent on a machine whose speed drifts. One thread gives the turns.
 */
public final class AlternatingGroups extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;
    private static final Duration SETTLE = Duration.ofMillis(120);
    private static final Duration TURN = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final SampleCounter counter = new SampleCounter();
    private transient volatile CountDownLatch closed = new CountDownLatch(1);

    /** Gives the group a turn, and returns its successes a second, once the other group's work has died down. */
    public double turn() {
        open();
        CpuCost.pause(SETTLE);
        double rate = counter.rateOver(TURN);
        closed = new CountDownLatch(1);
        return rate;
    }

    public void awaitFirstSample() {
        counter.awaitSuccesses(1, LONGEST_WAIT);
    }

    public void open() {
        closed.countDown();
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        counter.sampleOccurred(event);
        if (!Uninterruptibles.awaitUninterruptibly(closed, LONGEST_WAIT)) {
            throw new IllegalStateException("The group got no turn");
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
