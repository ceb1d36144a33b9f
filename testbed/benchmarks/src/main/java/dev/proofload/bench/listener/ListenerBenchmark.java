package dev.proofload.bench.listener;

import com.github.johrstrom.listener.ListenerCollectorConfig;
import com.github.johrstrom.listener.PrometheusListener;
import com.google.common.io.Closer;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Turnstile;
import dev.proofload.cli.process.Ports;
import dev.proofload.jmeter.VerdictListener;
import dev.proofload.run.Daemons;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.Scrape;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jmeter.threads.ThreadGroup;

/** What the verdict listener with its metrics adds to a sample, beside what the Prometheus plugin's summary adds. */
public final class ListenerBenchmark implements Benchmark {
    private static final Duration PASS = Duration.ofSeconds(1);
    private static final int STALLED_SCRAPERS = 8;

    private final int port = Ports.free();
    private final Path results = Product.scratch("bench").resolve("run");
    private final String[] ourSettings = {"prometheus.port=" + port, "prometheus.wait=0", "proofload.out=" + results};

    @Override
    public List<Goal> run() throws Exception {
        var unused = Executors.newSingleThreadScheduledExecutor(Daemons.named("scraper"))
                .scheduleWithFixedDelay(this::scrape, 0, 500, TimeUnit.MILLISECONDS);
        return List.of(added(2, 2), added(100, 1), stalledScraper());
    }

    private Goal added(int users, int warmUpPasses) throws Exception {
        System.out.println("CPU per sample in microseconds, " + users + " users: no listener, the plugin's, ours");
        double[] micros = CpuCost.medians(
                warmUpPasses,
                9,
                List.of(
                        () -> cost(users, List.of()),
                        () -> cost(users, List.of(summary())),
                        () -> cost(users, List.of(Plans.element(new VerdictListener(), "Verdict")), ourSettings)));
        return Goal.ratio(
                "CPU added to a sample, " + users + " users",
                micros[2] - micros[0],
                micros[1] - micros[0],
                "microseconds",
                0.2);
    }

    private double cost(int users, List<Object> listeners, String... properties) throws Exception {
        SampleCounter counter = new SampleCounter();
        Object[] elements = ArrayUtils.addAll(
                new Object[] {Plans.stockGroup(new ThreadGroup(), users, -1, noOp()), counter}, listeners.toArray());
        try {
            return CpuCost.of(Plans.planWithoutVerdict(elements), counter::successes, PASS, properties);
        } finally {
            FileUtils.deleteDirectory(results.toFile());
        }
    }

    private Goal stalledScraper() throws Exception {
        System.out.println("A user's samples a second: beside stalled scrapers, beside one that works");
        Turnstile user = new Turnstile();
        double[] ratio = new double[1];
        Engine.run(
                Plans.plan(Plans.stockGroup(new ThreadGroup(), 1, -1, noOp(), user)),
                engine -> {
                    CpuCost.pause(PASS);
                    ratio[0] = CpuCost.medianRatio(3, 15, () -> besideStalled(user), user::turn);
                    engine.askThreadsToStop();
                    user.open();
                },
                ourSettings);
        FileUtils.deleteDirectory(results.toFile());
        return new Goal(
                "A user's time per sample beside stalled scrapers", ratio[0], 1.1, "against beside one that works");
    }

    /** A stalled scraper begins its request and never ends it, which holds one of the endpoint's threads. */
    private double besideStalled(Turnstile user) throws IOException {
        try (Closer stalled = Closer.create()) {
            for (int count = 0; count < STALLED_SCRAPERS; count++) {
                stalled.register(new Socket(InetAddress.getLoopbackAddress(), port))
                        .getOutputStream()
                        .write("GET /metrics HTTP/1.1\r\n".getBytes(StandardCharsets.UTF_8));
            }
            return user.turn();
        } finally {
            // The endpoint's work on the closed connections must not slow the other turn.
            CpuCost.pause(PASS);
        }
    }

    private void scrape() {
        try {
            Scrape.of("127.0.0.1", port);
        } catch (IOException noRunOfOurs) {
            // Only our arm has an endpoint on this port.
        }
    }

    private static NoOpSampler noOp() {
        return Plans.element(new NoOpSampler(), "No-op");
    }

    /** With the plugin's default quantiles. */
    private static PrometheusListener summary() {
        ListenerCollectorConfig summary = new ListenerCollectorConfig();
        summary.setMetricName("jmeter_rt_summary");
        summary.setType("SUMMARY");
        summary.setLabels("label,code");
        PrometheusListener listener = Plans.element(new PrometheusListener(), "Prometheus");
        listener.setCollectorConfigs(List.of(summary));
        return listener;
    }
}
