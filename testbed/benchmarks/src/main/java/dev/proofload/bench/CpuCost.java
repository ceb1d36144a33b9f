package dev.proofload.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.apache.jorphan.collections.HashTree;

/** What an operation costs this JVM in processor time, user and system, without the JIT compiler's. Needs Linux. */
public final class CpuCost {
    private static final Duration SETTLE = Duration.ofMillis(500);

    /** A whole second holds exactly one of whatever a run does once a second. */
    private static final Duration PASS = Duration.ofSeconds(1);

    private static final Duration FIRST_SAMPLE = Duration.ofSeconds(45);
    private static final ProcessCpu OWN = new ProcessCpu(ProcessHandle.current());

    private CpuCost() {}

    /** Runs the plan, which must loop until stopped, and gives the microseconds per sample. */
    public static double of(HashTree plan, String... properties) throws Exception {
        SampleCounter counter = new SampleCounter();
        plan.getTree(plan.getArray()[0]).add(counter);
        double[] micros = new double[1];
        Engine.run(
                plan,
                engine -> {
                    counter.awaitSuccesses(1, FIRST_SAMPLE);
                    pause(SETTLE);
                    long cpu = cpuNanos();
                    long before = counter.successes();
                    pause(PASS);
                    micros[0] = (cpuNanos() - cpu) / 1000.0 / (counter.successes() - before);
                    if (counter.failures() > 0) {
                        throw new IllegalStateException(Numbers.counted(counter.failures(), "sample") + " failed");
                    }
                    engine.stopTest(false);
                },
                properties);
        return micros[0];
    }

    public static long cpuNanos() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime()
                - OWN.compilingNanos();
    }

    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
