package dev.proofload.bench.listener;

import com.github.johrstrom.listener.ListenerCollectorConfig;
import com.github.johrstrom.listener.PrometheusListener;
import com.google.common.io.Closer;
import dev.proofload.bench.AlternatingGroups;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.concurrent.Daemons;
import dev.proofload.jmeter.VerdictListener;
import dev.proofload.process.Ports;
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
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.util.MathArrays;
import org.apache.jmeter.threads.ThreadGroup;

/** What the verdict listener with its metrics adds to a sample, beside what the Prometheus plugin's summary adds. */
public final class ListenerBenchmark implements Benchmark {
    private static final Duration SETTLE = Duration.ofSeconds(1);
    private static final int STALLED_SCRAPERS = 8;
    private static final String STALLED = "A user's time per sample beside stalled scrapers";

    /** The metrics endpoint of our runs, which is scraped twice a second, and their folder. */
    private static final class Endpoint implements AutoCloseable {
        private final int port = Ports.free();
        private final Path results = Product.scratch("bench").resolve("run");
        private final ScheduledExecutorService scraper =
                Executors.newSingleThreadScheduledExecutor(Daemons.named("scraper"));

        Endpoint() {
            var unused = scraper.scheduleWithFixedDelay(this::scrape, 0, 500, TimeUnit.MILLISECONDS);
        }

        String[] settings() {
            return new String[] {"prometheus.port=" + port, "prometheus.wait=0", "proofload.out=" + results};
        }

        /** A run writes 100 MB a second. */
        void deleteResults() throws IOException {
            FileUtils.deleteDirectory(results.toFile());
        }

        private void scrape() {
            try {
                Scrape.of("127.0.0.1", port);
            } catch (IOException noRunOfOurs) {
                // Only our side has an endpoint on this port.
            }
        }

        @Override
        public void close() throws IOException {
            scraper.shutdownNow();
            deleteResults();
        }
    }

    @Override
    public List<Measurement> measurements() {
        return List.of(
                added(2, Rounds.of(9, 36)),
                added(100, Rounds.of(3, 26)),
                Measurement.of(STALLED, 70, ListenerBenchmark::stalledScrapers));
    }

    private static Measurement added(int users, Rounds rounds) {
        String what = "CPU added to a sample, " + users + " users";
        return Measurement.of(what, 110, () -> {
            try (Endpoint endpoint = new Endpoint()) {
                System.out.println("Microseconds per sample: ours, no listener, the plugin's");
                double[][] micros = rounds.run(List.of(
                        () -> ours(users, endpoint),
                        () -> cost(users, List.of()),
                        () -> cost(users, List.of(summary()))));
                double[] ours = MathArrays.ebeSubtract(micros[0], micros[1]);
                return List.of(Figure.ratio(what, ours, MathArrays.ebeSubtract(micros[2], micros[1]), "µs", 0.2));
            }
        });
    }

    private static double ours(int users, Endpoint endpoint) throws Exception {
        double micros = cost(users, List.of(Plans.element(new VerdictListener(), "Verdict")), endpoint.settings());
        endpoint.deleteResults();
        return micros;
    }

    private static double cost(int users, List<Object> listeners, String... properties) throws Exception {
        Object[] group = {Plans.stockGroup(new ThreadGroup(), users, -1, noOp())};
        return CpuCost.of(Plans.planWithoutVerdict(ArrayUtils.addAll(group, listeners.toArray())), properties);
    }

    private static List<Figure> stalledScrapers() throws Exception {
        System.out.println("A user's samples a second: beside a scraper that works, beside stalled ones");
        AlternatingGroups user = new AlternatingGroups();
        AtomicReference<double[][]> rates = new AtomicReference<>();
        try (Endpoint endpoint = new Endpoint()) {
            Engine.run(
                    Plans.plan(Plans.stockGroup(new ThreadGroup(), 1, -1, noOp(), user)),
                    engine -> {
                        user.awaitFirstSample();
                        rates.set(Rounds.of(3, 20).run(List.of(user::turn, () -> besideStalled(user, endpoint.port))));
                        engine.askThreadsToStop();
                        user.open();
                    },
                    endpoint.settings());
        }
        double[][] perSecond = Objects.requireNonNull(rates.get());
        return List.of(new Figure(
                STALLED,
                Estimate.ratio(perSecond[0], perSecond[1]),
                1.1,
                "×",
                Figure.means(perSecond[1], perSecond[0], "samples a second")));
    }

    /** A stalled scraper begins its request and never ends it, which holds one of the endpoint's threads. */
    private static double besideStalled(AlternatingGroups user, int port) throws IOException {
        try (Closer stalled = Closer.create()) {
            for (int count = 0; count < STALLED_SCRAPERS; count++) {
                stalled.register(new Socket(InetAddress.getLoopbackAddress(), port))
                        .getOutputStream()
                        .write("GET /metrics HTTP/1.1\r\n".getBytes(StandardCharsets.UTF_8));
            }
            return user.turn();
        } finally {
            // The endpoint's work on the closed connections must not slow the other turn.
            CpuCost.pause(SETTLE);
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
