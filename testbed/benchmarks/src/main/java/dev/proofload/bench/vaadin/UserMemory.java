package dev.proofload.bench.vaadin;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Heap;
import dev.proofload.bench.Jvm;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Jdks;
import dev.proofload.testing.Engine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.jmeter.threads.JMeterContextService;

/**
 * {@code CROWD PORT}: the memory of {@code order-creation}'s users, in a JVM of their own. They run against a playback,
 * because on a small machine the shop cannot serve that many.
 */
public enum UserMemory {
    /** With pauses as short as still let the order's notification close before the logout, as it did in the recording. */
    THOUSAND(1000, 18, 0.3, 512, false),
    /** At the plan's own pace they would send 8,000 requests a second, which two cores cannot both send and answer. */
    TEN_THOUSAND(10_000, 80, 1, 1024, true);

    private static final String FIGURES = "Figures: ";
    private static final int READINGS = 6;
    private static final int STATE_KILOBYTES = 80;

    private final int users;
    private final int rampSeconds;
    private final double thinkScale;
    private final int heapMegabytes;
    private final boolean onJava25;

    UserMemory(int users, int rampSeconds, double thinkScale, int heapMegabytes, boolean onJava25) {
        this.users = Scale.of(users);
        this.rampSeconds = rampSeconds;
        this.thinkScale = Scale.of(thinkScale);
        this.heapMegabytes = heapMegabytes;
        this.onJava25 = onJava25;
    }

    public static void main(String[] arguments) throws Exception {
        UserMemory size = valueOf(arguments[0]);
        SampleCounter lists = new SampleCounter("Open order list");
        Engine.run(
                FixedOrder.plan(lists),
                engine -> {
                    List<Figure> figures = size.measure(lists);
                    System.out.println(FIGURES + Failable.call(() -> new ObjectMapper().writeValueAsString(figures)));
                    Runtime.getRuntime().halt(0);
                },
                FixedOrder.settings(Integer.parseInt(arguments[1]), size.settings()));
    }

    /** The recording must have the pause before the logout. */
    @SuppressWarnings("try") // The playback only has to be running.
    Measurement measurement(int limitSeconds, int port, Callable<List<Recorder.Exchange>> recording) {
        return Measurement.of("The memory of " + title(), limitSeconds, () -> {
            Path java = onJava25 ? Jdks.atLeast(25) : Jvm.current();
            try (ForkedServer unused = Playback.start(port, recording.call())) {
                String console = Jvm.fork(java, jvmOptions(), UserMemory.class, name(), "" + port)
                        .run()
                        .assertExit(0)
                        .console();
                return List.of(new ObjectMapper()
                        .readValue(StringUtils.substringBetween(console, FIGURES, "\n"), Figure[].class));
            }
        });
    }

    private String title() {
        return Numbers.counted(users, "user") + (onJava25 ? " on Java 25" : "");
    }

    private Duration ramp() {
        return Scale.seconds(rampSeconds);
    }

    private String[] settings() {
        String[] load = {"threadCount=" + users, "rampUpPeriod=" + ramp().toSeconds(), "thinkScale=" + thinkScale};
        return onJava25
                ? ArrayUtils.addAll(
                        load, "virtualThreads=true", "loginWait=0", "clickPeriodAvg=30000", "clickPeriodDev=30000")
                : ArrayUtils.addAll(load, "virtualThreads=false");
    }

    /** The launcher chooses the same object headers. */
    private List<String> jvmOptions() {
        String heap = "-Xmx" + heapMegabytes + "m";
        return onJava25 ? List.of(heap, "-XX:+UseCompactObjectHeaders") : List.of(heap);
    }

    private List<Figure> measure(SampleCounter lists) {
        // From the first users on, which leaves out what the run takes whatever their number.
        while (JMeterContextService.getNumberOfThreads() == 0) {
            CpuCost.pause(Duration.ofMillis(10));
        }
        double before = Heap.liveMegabytes();
        int added = users - JMeterContextService.getNumberOfThreads();
        CpuCost.pause(ramp());
        lists.awaitSuccesses(1, Duration.ofSeconds(30));
        Estimate live = Estimate.mean(Heap.readings(READINGS, Scale.seconds(2)));
        int there = JMeterContextService.getNumberOfThreads();
        if (there != users) {
            throw new IllegalStateException("Only " + there + " users were there");
        }
        String readings = Numbers.counted(READINGS, "reading");
        Estimate each = live.map(all -> (all - before) * 1024 / added);
        return List.of(
                Figure.count(
                        title() + ": failed samples",
                        lists.failures(),
                        0,
                        Numbers.counted(lists.successes(), "order list")),
                onJava25
                        ? new Figure(
                                title() + ": live heap, of 1 GB",
                                live,
                                0.9 * heapMegabytes,
                                " MB",
                                Numbers.format(each.value()) + " KB each with its stack, " + readings)
                        : new Figure(title() + ": the state of each", each, STATE_KILOBYTES, " KB", readings));
    }
}
