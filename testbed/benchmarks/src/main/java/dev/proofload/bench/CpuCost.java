package dev.proofload.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.proofload.cli.process.Home;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jorphan.collections.HashTree;

/** What an operation costs this JVM in processor time, user and system, without the JIT compiler's. Needs Linux. */
public final class CpuCost {
    private static final Duration SETTLE = Duration.ofMillis(500);

    /** A whole second holds exactly one of whatever a run does once a second. */
    private static final Duration PASS = Duration.ofSeconds(1);

    private static final Duration FIRST_SAMPLE = Duration.ofSeconds(45);
    private static final long NANOS_PER_TICK = 10_000_000;
    private static final List<Path> COMPILERS = Home.filesIn(Path.of("/proc/self/task"), "").stream()
            .filter(thread -> stat(thread).contains(" CompilerThre)"))
            .toList();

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
        long compiling = COMPILERS.stream().mapToLong(CpuCost::threadNanos).sum();
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime() - compiling;
    }

    private static long threadNanos(Path thread) {
        String[] fields = StringUtils.split(StringUtils.substringAfterLast(stat(thread), ")"));
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * NANOS_PER_TICK;
    }

    private static String stat(Path thread) {
        try {
            return Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1);
        } catch (IOException threadHasEnded) {
            return "";
        }
    }

    public static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
