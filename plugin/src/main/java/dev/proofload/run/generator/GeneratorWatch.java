package dev.proofload.run.generator;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.proofload.concurrent.Daemons;
import dev.proofload.results.Finding;
import dev.proofload.run.RunContext;
import dev.proofload.run.recorder.Meters;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Records the generator's own health for {@link GeneratorSection}, and warns of limits it is about to meet. Safe for any thread. */
public final class GeneratorWatch implements AutoCloseable {
    private static final Path PORT_RANGE = Path.of("/proc/sys/net/ipv4/ip_local_port_range");
    /** The range that IANA sets aside, which Windows and macOS use. */
    private static final int USUAL_PORTS = 16_384;

    private final RunContext run;
    private final OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private final int ports = ephemeralPorts();
    private final AtomicInteger expectedUsers = new AtomicInteger();
    private final AtomicReference<Thread> probe = new AtomicReference<>();
    private volatile @Nullable LagProbe lag;
    private long cpuNanos = system.getProcessCpuTime();
    private long gcMillis = gcMillis();
    private long readAtNanos = System.nanoTime();

    private GeneratorWatch(RunContext run) {
        this.run = run;
        run.meters().gauge(GeneratorSection.PORTS, ports);
        run.meters().poll(this::read);
        probeWith(Daemons.named("lag"));
    }

    public static GeneratorWatch of(RunContext run) {
        return run.resource(GeneratorWatch.class, "", () -> new GeneratorWatch(run));
    }

    /** Lag is measured on the kind of thread that the users have, since virtual threads wait for a scheduler of their own. */
    public void probeWith(ThreadFactory threads) {
        LagProbe measuring = new LagProbe(run.recorder());
        lag = measuring;
        Thread next = threads.newThread(measuring);
        Optional.ofNullable(probe.getAndSet(next)).ifPresent(Thread::interrupt);
        next.start();
    }

    /**
     * How much of this time, up to now, the generator stood still in a pause that has only just ended. An earlier pause does
     * not count: what outlasted it for long was not waiting for the generator.
     */
    public long pausedWithinLast(long nanos) {
        LagProbe measuring = lag;
        return measuring == null ? 0 : measuring.pausedWithinLast(nanos);
    }

    /** Tells, before they have started, if this many users with a connection each will not fit. */
    public void expect(int users) {
        if (expectedUsers.getAndAccumulate(users, Math::max) < users) {
            long descriptors = system instanceof UnixOperatingSystemMXBean unix
                    ? unix.getMaxFileDescriptorCount() - unix.getOpenFileDescriptorCount()
                    : Long.MAX_VALUE;
            for (Finding warning : GeneratorSection.predict(users, descriptors, ports)) {
                System.out.println("Warning: " + warning.message());
                run.report(warning);
            }
        }
    }

    @Override
    public void close() {
        Optional.ofNullable(probe.get()).ifPresent(Thread::interrupt);
    }

    /** Runs under the recorder's lock. */
    private void read() {
        long now = System.nanoTime();
        long cpu = system.getProcessCpuTime();
        long gc = gcMillis();
        Meters meters = run.meters();
        if (run.recorder().users() > 0) {
            meters.counter(GeneratorSection.WATCHED_MICROS).add((now - readAtNanos) / 1000);
            meters.counter(GeneratorSection.CPU_MICROS).add((cpu - cpuNanos) / 1000);
            meters.counter(GeneratorSection.GC_MILLIS).add(gc - gcMillis);
            Runtime runtime = Runtime.getRuntime();
            meters.gauge(GeneratorSection.CORES, runtime.availableProcessors());
            meters.gauge(GeneratorSection.HEAP, (double) (runtime.totalMemory() - runtime.freeMemory()));
        }
        readAtNanos = now;
        cpuNanos = cpu;
        gcMillis = gc;
    }

    /** Pauses only: some collectors also report the work they do beside the program. */
    private static long gcMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().contains("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }

    private static int ephemeralPorts() {
        try {
            String[] range = StringUtils.split(Files.readAllLines(PORT_RANGE).get(0));
            return Integer.parseInt(range[1]) - Integer.parseInt(range[0]) + 1;
        } catch (IOException e) {
            return USUAL_PORTS;
        }
    }
}
