package dev.proofload.bench.vaadin;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** {@code order-creation} against the bookstore: CPU beside a classic replay of its requests, and the memory of many users. */
public final class VaadinBenchmark implements Benchmark {
    private static final String CPU = "CPU per order";
    private static final int LOOPS = 12;
    private static final int WARM_UP_LOOPS = 100;

    private final int port = Ports.free();
    private List<Recorder.Exchange> orderWithAPause = List.of();

    @Override
    public List<Measurement> measurements() {
        return List.of(
                Measurement.of(CPU, 125, this::cpu),
                UserMemory.THOUSAND.measurement(45, port, this::orderWithAPause),
                UserMemory.TEN_THOUSAND.measurement(125, port, this::orderWithAPause));
    }

    /** It is there already, unless the first measurement has failed. */
    private List<Recorder.Exchange> orderWithAPause() throws Exception {
        if (orderWithAPause.isEmpty()) {
            try (RunningDemo shop = FixedOrder.startShop()) {
                orderWithAPause = FixedOrder.recordWithAPause(shop, port);
            }
        }
        return orderWithAPause;
    }

    /** The shop takes minutes to give the generator's compiler enough orders, so the warm-up is against a playback. */
    private List<Figure> cpu() throws Exception {
        // JMeter 5.6.3 would charge the baseline for a needless warning about its cookies in every loop.
        Configurator.setLevel(HTTPSamplerBase.class, Level.ERROR);
        try (RunningDemo shop = FixedOrder.startShop()) {
            orderWithAPause = FixedOrder.recordWithAPause(shop, port);
            List<Recorder.Exchange> order = FixedOrder.record(shop, port, "thinkScale=0");
            System.out.println("Milliseconds for " + order.size() + " requests, played back: ours, the classic replay");
            try (ForkedServer playback = Playback.start(port, order)) {
                int loops = Scale.of(WARM_UP_LOOPS);
                Rounds.of(28, 0).warmUp(List.of(() -> ours(port, loops), () -> classic(order, playback.url(), loops)));
            }
            System.out.println("The same against the shop");
            String address = shop.addresses().get(0);
            double[][] millis = Rounds.of(8, 30)
                    .run(List.of(
                            () -> withOrdersMade(address, () -> ours(shop.port("http"), LOOPS)),
                            () -> withOrdersMade(address, () -> classic(order, address, LOOPS))));
            return List.of(Figure.ratio(CPU, millis[0], millis[1], "ms", 0.7));
        }
    }

    private static double ours(int port, int loops) throws Exception {
        LoopClock clock = new LoopClock(loops);
        Engine.run(FixedOrder.plan(clock), FixedOrder.oneUser(port, loops, "thinkScale=0"));
        return clock.millisPerLoop();
    }

    private static double classic(List<Recorder.Exchange> order, String address, int loops) throws Exception {
        LoopClock clock = new LoopClock(loops);
        ResultCollector csv = new ResultCollector();
        csv.setFilename(Product.scratch("bench").resolve("results.jtl").toString());
        Engine.run(Plans.planWithoutVerdict(
                Plans.stockGroup(new ThreadGroup(), 1, loops, ClassicReplay.of(order, address)), csv, clock));
        return clock.millisPerLoop();
    }

    /** By the shop's own count, so that neither side is credited with an order that it did not make. */
    private static double withOrdersMade(String address, Callable<Double> pass) throws Exception {
        long before = orders(address);
        double millis = pass.call();
        if (orders(address) - before != LOOPS) {
            throw new IllegalStateException("The shop did not save an order in every loop");
        }
        return millis;
    }

    private static long orders(String address) throws IOException {
        String page = IOUtils.toString(URI.create(address + "/actuator/prometheus"), StandardCharsets.UTF_8);
        return (long)
                Double.parseDouble(StringUtils.substringBetween(page, "bookstore_order_save_seconds_count ", "\n"));
    }
}
