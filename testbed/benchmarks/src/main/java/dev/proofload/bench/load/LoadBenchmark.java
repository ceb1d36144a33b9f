package dev.proofload.bench.load;

import static dev.proofload.testing.Plans.get;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Jvm;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.threads.ThreadGroup;

/** Our thread group and verdict listener beside JMeter's own thread group and CSV results file. */
public final class LoadBenchmark implements Benchmark {
    private static final int USERS = 10;
    private static final int RATE = 2000;
    private static final String CPU = "CPU per HTTP request";
    private static final String DISTANCE = "Distance from a rate of " + Numbers.format(RATE) + " a second";

    @Override
    public List<Measurement> measurements() {
        int users = Scale.of(10_000);
        String memory = "Memory of " + Numbers.format(users) + " thinking users";
        return List.of(
                Measurement.of(CPU, 80, () -> ForkedServer.measure(HttpTarget.class, LoadBenchmark::cpu)),
                Measurement.of(DISTANCE, 35, () -> ForkedServer.measure(HttpTarget.class, LoadBenchmark::rate)),
                Measurement.of(
                        memory, 175, () -> ForkedServer.measure(HttpTarget.class, url -> memory(memory, users, url))));
    }

    private static Figure cpu(String url) {
        System.out.println("Microseconds: ours, JMeter's own");
        double[][] micros = Rounds.of(20, 30).run(List.of(() -> ours(url), () -> stock(url)));
        return Figure.ratio(CPU, micros[0], micros[1], "µs", 1.1);
    }

    private static double stock(String url) throws Exception {
        ResultCollector csv = new ResultCollector();
        csv.setFilename(Product.scratch("bench").resolve("results.jtl").toString());
        return CpuCost.of(
                Plans.planWithoutVerdict(Plans.stockGroup(new ThreadGroup(), USERS, -1, get("Page", url)), csv));
    }

    private static double ours(String url) throws Exception {
        return CpuCost.of(Plans.plan(Plans.users(get("Page", url))), "threadCount=" + USERS, "duration=60");
    }

    /** Counted here and second by second, since the run's own mean would hide a stall that a burst made up for. */
    private static Figure rate(String url) throws Exception {
        SampleCounter counter = new SampleCounter();
        AtomicReference<double[]> rates = new AtomicReference<>();
        Engine.run(
                Plans.plan(Plans.users(get("Page", url)), counter),
                engine -> {
                    counter.awaitSuccesses(1, Duration.ofSeconds(30));
                    rates.set(Rounds.of(6, 11).run(List.of(() -> counter.rateOver(Duration.ofSeconds(1))))[0]);
                    engine.stopTest(false);
                },
                "rate=" + RATE,
                "threadCount=50",
                "duration=60");
        double[] perSecond = Objects.requireNonNull(rates.get());
        Estimate rate = Estimate.mean(perSecond);
        return new Figure(
                DISTANCE,
                rate.distanceFrom(RATE).map(distance -> distance * 100 / RATE),
                1,
                "%",
                Numbers.format(rate.value()) + " a second, " + Numbers.counted(perSecond.length, "round"));
    }

    private static Figure memory(String what, int users, String url) throws IOException {
        Path java = Jdks.atLeast(21);
        System.out.println("Megabytes: ours on virtual threads, JMeter's own");
        double[][] megabytes = Rounds.of(0, 135)
                .run(List.of(() -> megabytes(java, "ours", users, url), () -> megabytes(java, "stock", users, url)));
        return Figure.ratio(what, megabytes[0], megabytes[1], "MB", 0.5);
    }

    private static double megabytes(Path java, String side, int users, String url) {
        String console = Jvm.fork(
                        java,
                        List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"),
                        ThinkingUsers.class,
                        side,
                        String.valueOf(users),
                        url)
                .run()
                .assertExit(0)
                .console();
        return Long.parseLong(StringUtils.substringBetween(console, ThinkingUsers.RESULT, "\n")
                        .strip())
                / 1024.0;
    }
}
