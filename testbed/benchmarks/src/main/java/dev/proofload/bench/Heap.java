package dev.proofload.bench;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/** What is live in this JVM's heap, read after a full collection. */
public final class Heap {
    private Heap() {}

    public static double liveMegabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024.0 / 1024;
    }

    /** Waits before each reading. */
    public static double[] readings(int count, Duration apart) {
        double[] megabytes = new double[count];
        for (int reading = 0; reading < count; reading++) {
            CpuCost.pause(apart);
            megabytes[reading] = liveMegabytes();
        }
        return megabytes;
    }
}
