package dev.proofload.system.abuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.MixedPlan;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;
import org.awaitility.pollinterval.PollInterval;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("release")
class SoakTest {
    private static final Duration SOAK = Duration.ofMinutes(Long.getLong("soakMinutes", 20));
    private static final int READINGS = 39;

    private record Reading(long heapKilobytes, long threads, long descriptors) {}

    @Test
    void heapThreadsAndDescriptorsStayFlatUnderEveryFeatureAtOnce() throws IOException {
        int metrics = Ports.free();
        List<Reading> readings = new ArrayList<>();
        try (RunningDemo platform = Demos.start("platform");
                RunningDemo store = Demos.start("store");
                Forked run = MixedPlan.under(Product.proofload("run"), platform)
                        .parameters(Demos.parameters(store, "grpc-ramp"))
                        .with("-Jloops=", "-Jduration=" + SOAK.toSeconds(), "-JthinkScale=0.1")
                        .with("-Jprometheus.port=" + metrics, "-Jprometheus.wait=0")
                        .within(SOAK.multipliedBy(2))
                        .start()) {
            Scrape.until("127.0.0.1", metrics, "proofload_users");
            long jmeter = run.processes().get(1).pid();
            await().atMost(SOAK.multipliedBy(2))
                    .pollInterval(attemptsEvery(SOAK.dividedBy(READINGS + 1)))
                    .until(() -> {
                        Scrape.of("127.0.0.1", metrics);
                        readings.add(read(jmeter));
                        System.out.println(readings.get(readings.size() - 1));
                        return readings.size() == READINGS;
                    });

            MixedPlan.assertPassed(run.finish().summary());
        }
        assertThat(growth(readings, Reading::heapKilobytes))
                .as("KB in " + readings)
                .isLessThan(2048);
        assertThat(growth(readings, Reading::threads))
                .as("threads in " + readings)
                .isLessThan(3);
        assertThat(growth(readings, Reading::descriptors))
                .as("descriptors in " + readings)
                .isLessThan(3);
    }

    /** By the clock, so that slow readings do not push the last one past the end of the run. */
    private static PollInterval attemptsEvery(Duration period) {
        long start = System.nanoTime();
        return (count, previous) -> Duration.ofNanos(Math.max(1, start + count * period.toNanos() - System.nanoTime()));
    }

    /** From the second quarter's floor to the last quarter's. In the first, classes load and pools fill. */
    private static long growth(List<Reading> readings, ToLongFunction<Reading> figure) {
        int quarter = readings.size() / 4;
        return floor(readings.subList(3 * quarter, readings.size()), figure)
                - floor(readings.subList(quarter, 2 * quarter), figure);
    }

    private static long floor(List<Reading> readings, ToLongFunction<Reading> figure) {
        return readings.stream().mapToLong(figure).min().orElseThrow();
    }

    /** A class histogram counts what is alive after a full collection, and ends with the total. */
    private static Reading read(long pid) {
        String histogram = Jdks.jcmd(pid, "GC.class_histogram");
        return new Reading(
                Long.parseLong(StringUtils.substringAfterLast(histogram.strip(), " ")) / 1024,
                Home.filesIn(Path.of("/proc/" + pid + "/task"), "").size(),
                Home.filesIn(Path.of("/proc/" + pid + "/fd"), "").size());
    }
}
