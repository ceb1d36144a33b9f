package dev.proofload.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.proofload.cli.process.Home;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.util.MathArrays;
import org.apache.jorphan.collections.HashTree;

/** What an operation costs this JVM in processor time, user and system, without the JIT compiler's. Needs Linux. */
public final class CpuCost {
    private static final Duration SETTLE = Duration.ofMillis(700);
    private static final Duration FIRST_OPERATION = Duration.ofSeconds(45);
    private static final long NANOS_PER_TICK = 10_000_000;

    private CpuCost() {}

    /** Runs the plan, which must loop until stopped, and gives the microseconds per operation over the time given. */
    public static double of(HashTree plan, LongSupplier operations, Duration time, String... properties)
            throws Exception {
        double[] micros = new double[1];
        long before = operations.getAsLong();
        Engine.run(
                plan,
                engine -> {
                    long deadline = System.nanoTime() + FIRST_OPERATION.toNanos();
                    while (operations.getAsLong() == before) {
                        if (System.nanoTime() - deadline > 0) {
                            throw new IllegalStateException("The plan completed no operation");
                        }
                        pause(Duration.ofMillis(50));
                    }
                    pause(SETTLE);
                    long cpu = cpuNanos();
                    long done = operations.getAsLong();
                    pause(time);
                    micros[0] = (cpuNanos() - cpu) / 1000.0 / (operations.getAsLong() - done);
                    engine.stopTest(false);
                },
                properties);
        return micros[0];
    }

    /** Each arm's median over passes that take turns, so that a drift of the machine meets all alike. */
    public static double[] medians(int warmUpPasses, int passes, List<Callable<Double>> arms) {
        return Stream.of(passes(warmUpPasses, passes, arms))
                .mapToDouble(new Median()::evaluate)
                .toArray();
    }

    /** The median of what the second arm gave over what the first had given just before. */
    public static double medianRatio(int warmUpPasses, int passes, Callable<Double> first, Callable<Double> second) {
        double[][] results = passes(warmUpPasses, passes, List.of(first, second));
        return new Median().evaluate(MathArrays.ebeDivide(results[1], results[0]));
    }

    private static double[][] passes(int warmUpPasses, int passes, List<Callable<Double>> arms) {
        double[][] results = new double[arms.size()][passes];
        PrintStream console = System.out;
        for (int pass = -warmUpPasses; pass < passes; pass++) {
            StringJoiner line = new StringJoiner("  ", pass < 0 ? "warm-up  " : "pass " + (pass + 1) + "   ", "");
            for (int arm = 0; arm < arms.size(); arm++) {
                System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
                try {
                    results[arm][Math.max(0, pass)] = arms.get(arm).call();
                } catch (Exception e) {
                    throw new IllegalStateException("A pass failed", e);
                } finally {
                    System.setOut(console);
                }
                line.add(Numbers.format(results[arm][Math.max(0, pass)]));
            }
            console.println(line);
        }
        return results;
    }

    public static long cpuNanos() {
        long compiling = Home.filesIn(Path.of("/proc/self/task"), "").stream()
                .mapToLong(CpuCost::compilerNanos)
                .sum();
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime() - compiling;
    }

    private static long compilerNanos(Path thread) {
        try {
            String stat = Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1);
            String[] fields = StringUtils.split(StringUtils.substringAfterLast(stat, ")"));
            long ticks = Long.parseLong(fields[11]) + Long.parseLong(fields[12]);
            return stat.contains(" CompilerThre)") ? ticks * NANOS_PER_TICK : 0;
        } catch (IOException threadHasEnded) {
            return 0;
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
