package dev.proofload.load.jmeter;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/**
 * How much of a user's first loop went on the generator's own work, such as loading classes and compiling scripts. That is
 * the time around each sample. Where a step may have paused on purpose, it is only the thread's CPU time. For the user's thread.
 */
final class FirstLoopCost {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final JMeterContext context;
    private @Nullable SampleResult before;
    private boolean inStep;
    private long startNanos;
    private long startCpuNanos;
    private long nanos;

    FirstLoopCost(JMeterContext context) {
        this.context = context;
    }

    void stepBegins() {
        inStep = true;
        before = context.getPreviousResult();
        startNanos = System.nanoTime();
        startCpuNanos = cpuNanos();
    }

    @SuppressWarnings("ReferenceEquality") // A step that makes no sample leaves the last one in place.
    void stepEnds() {
        if (!inStep) {
            return;
        }
        inStep = false;
        long cost = cpuNanos() - startCpuNanos;
        SampleResult result = context.getPreviousResult();
        if (result != null
                && result != before
                && context.getVariables().getObject(JMeterThread.PACKAGE_OBJECT) instanceof SamplePackage step
                && step.getTimers().isEmpty()) {
            long sampled = TimeUnit.MILLISECONDS.toNanos(result.getTime() + result.getIdleTime());
            cost = Math.max(cost, System.nanoTime() - startNanos - sampled);
        }
        nanos += cost;
    }

    long nanos() {
        return nanos;
    }

    /** Constant on a virtual thread. */
    private static long cpuNanos() {
        return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : 0;
    }
}
