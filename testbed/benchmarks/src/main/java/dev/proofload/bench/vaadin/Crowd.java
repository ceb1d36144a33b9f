package dev.proofload.bench.vaadin;

import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Heap;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.cli.process.Ports;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.apache.jmeter.threads.JMeterContextService;

/**
 * The memory of {@code order-creation}'s users, with its own ramp and pauses. They run against a playback, because on a
 * small machine the shop cannot serve that many.
 */
final class Crowd {
    private static final int HEAP_MEGABYTES = 512;
    private static final int READINGS = 6;

    private final int users = Scale.of(1000);

    /** About one loop, so that afterwards the users are spread over all of the plan's screens. */
    private final Duration ramp = Scale.seconds(60);

    private final String name = Numbers.counted(users, "user");
    private final SampleCounter orders = new SampleCounter(FixedOrder.SAVE);

    private List<Figure> figures = List.of();

    private Crowd() {}

    static Measurement measurement() {
        Crowd crowd = new Crowd();
        return Measurement.of("The memory of " + crowd.name, 160, crowd::run).inHeapOf(HEAP_MEGABYTES);
    }

    private List<Figure> run() throws Exception {
        try (ForkedServer playback = playback()) {
            double before = Heap.liveMegabytes();
            Engine.run(
                    FixedOrder.plan(orders),
                    engine -> {
                        figures = measure(before);
                        System.out.println("Stopping at once, so the run is inconclusive");
                        engine.stopTest(true);
                    },
                    FixedOrder.settings(
                            URI.create(playback.url()).getPort(),
                            "threadCount=" + users,
                            "rampUpPeriod=" + ramp.toSeconds(),
                            "thinkScale=" + Scale.of(1.0)));
        }
        return figures;
    }

    /** Only the wait before logging out is recorded, since the page closes the order's notification during it. */
    private static ForkedServer playback() throws Exception {
        try (RunningDemo shop = FixedOrder.startShop()) {
            int port = Ports.free();
            String[] pauses = {
                "loginWait=0",
                "clickPeriodAvg=0",
                "clickPeriodDev=0",
                "logoutWaitDev=0",
                "logoutWaitAvg=" + Scale.of(6000)
            };
            return Playback.start(port, FixedOrder.record(shop, port, pauses));
        }
    }

    private List<Figure> measure(double before) {
        CpuCost.pause(ramp);
        orders.awaitSuccesses(1, Duration.ofSeconds(30));
        Estimate live = Estimate.mean(Heap.readings(READINGS, Scale.seconds(5)));
        int there = JMeterContextService.getNumberOfThreads();
        if (there != users) {
            throw new IllegalStateException("Only " + there + " users were there");
        }
        String readings = Numbers.counted(READINGS, "reading");
        return List.of(
                Figure.count(
                        name + ": failed samples", orders.failures(), 0, Numbers.counted(orders.successes(), "order")),
                new Figure(
                        name + ": the state of each",
                        live.map(all -> (all - before) * 1024 / users),
                        300,
                        " KB",
                        readings),
                new Figure(name + ": live heap", live, HEAP_MEGABYTES / 2.0, " MB", readings));
    }
}
