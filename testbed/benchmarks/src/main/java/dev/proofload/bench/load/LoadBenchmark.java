package dev.proofload.bench.load;

import static dev.proofload.testing.Plans.get;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.Jvm;
import dev.proofload.bench.SampleCounter;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.threads.ThreadGroup;

/** Our thread group and verdict listener beside JMeter's own thread group and CSV results file. */
public final class LoadBenchmark implements Benchmark {
    private static final int USERS = 10;
    private static final Duration PASS = Duration.ofSeconds(2);
    private static final int RATE = 2000;
    private static final int THINKING_USERS = 10_000;

    @Override
    public List<Goal> run() throws Exception {
        try (Forked target =
                Jvm.fork(Jvm.current(), List.of(), HttpTarget.class).start()) {
            target.awaitConsole(HttpTarget.READY);
            String url = StringUtils.substringBefore(target.console(), " ");
            return List.of(cpu(url), rate(url), memory(url));
        }
    }

    private static Goal cpu(String url) throws Exception {
        System.out.println("CPU per HTTP request in microseconds: stock, ours");
        double[] micros = CpuCost.medians(4, 7, List.of(() -> stock(url), () -> ours(url)));
        return Goal.ratio("CPU per HTTP request", micros[1], micros[0], "microseconds", 1.1);
    }

    private static double stock(String url) throws Exception {
        SampleCounter counter = new SampleCounter();
        ResultCollector csv = new ResultCollector();
        csv.setFilename(Product.scratch("bench").resolve("results.jtl").toString());
        return CpuCost.of(
                Plans.planWithoutVerdict(
                        Plans.stockGroup(new ThreadGroup(), USERS, -1, get("Page", url)), csv, counter),
                counter::successes,
                PASS);
    }

    private static double ours(String url) throws Exception {
        SampleCounter counter = new SampleCounter();
        return CpuCost.of(
                Plans.plan(Plans.users(get("Page", url)), counter),
                counter::successes,
                PASS,
                "threadCount=" + USERS,
                "duration=60");
    }

    private static Goal rate(String url) throws Exception {
        JsonNode successes = Engine.run(
                        Plans.plan(Plans.users(get("Page", url))),
                        "rate=" + RATE,
                        "threadCount=50",
                        "duration=12",
                        "warmUp=2")
                .total()
                .path("ok");
        double achieved = successes.path("throughput").asDouble();
        return new Goal(
                "Distance from a rate of " + RATE + " a second, in percent",
                Math.abs(achieved - RATE) * 100 / RATE,
                1,
                Numbers.format(achieved) + " a second");
    }

    private static Goal memory(String url) throws IOException {
        return Goal.ratio(
                "Memory of " + THINKING_USERS + " thinking users on virtual threads",
                megabytes("ours", url),
                megabytes("stock", url),
                "MB",
                0.5);
    }

    private static double megabytes(String arm, String url) throws IOException {
        String console = Jvm.fork(
                        Jdks.atLeast(21),
                        List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"),
                        ThinkingUsers.class,
                        arm,
                        String.valueOf(THINKING_USERS),
                        url)
                .run()
                .assertExit(0)
                .console();
        return Long.parseLong(StringUtils.substringBetween(console, ThinkingUsers.RESULT, "\n")
                        .strip())
                / 1024.0;
    }
}
