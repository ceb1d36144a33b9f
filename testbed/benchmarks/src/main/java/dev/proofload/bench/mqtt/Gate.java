package dev.proofload.bench.mqtt;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.bench.CpuCost;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.threads.JMeterContextService;

/**
 * Holds each user after its first sample and after its last, so that connecting and ending are outside the time that is
 * measured. All users share it.
 */
public final class Gate extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final transient CountDownLatch connected;
    private final transient CountDownLatch started = new CountDownLatch(1);
    private final transient CountDownLatch measured = new CountDownLatch(1);
    private final transient Runnable onFirstSample;
    private final int users;
    private final int loops;

    Gate(int users, int loops, Runnable onFirstSample) {
        this.connected = new CountDownLatch(users);
        this.users = users;
        this.loops = loops;
        this.onFirstSample = onFirstSample;
    }

    /** Lets the users go, and gives the microseconds of CPU per message once all have been delivered. */
    double measure(LongSupplier delivered) {
        try {
            pass(connected);
            long cpu = CpuCost.cpuNanos();
            started.countDown();
            long deadline = System.nanoTime() + TIMEOUT.toNanos();
            while (delivered.getAsLong() < (long) users * loops) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IllegalStateException("Only " + delivered.getAsLong() + " messages were delivered");
                }
                CpuCost.pause(Duration.ofMillis(20));
            }
            return (CpuCost.cpuNanos() - cpu) / 1000.0 / users / (loops - 1);
        } finally {
            measured.countDown();
        }
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        int loop = JMeterContextService.getContext().getVariables().getIteration();
        if (loop == 1) {
            onFirstSample.run();
            connected.countDown();
            pass(started);
        } else if (loop == loops) {
            pass(measured);
        }
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}

    private static void pass(CountDownLatch latch) {
        if (!Uninterruptibles.awaitUninterruptibly(latch, TIMEOUT)) {
            throw new IllegalStateException("The users did not all get through");
        }
    }
}
