package dev.proofload.bench.mqtt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Heap;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.results.Numbers;
import dev.proofload.system.mqtt.Mosquitto;
import dev.proofload.testing.Engine;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** {@code mqtt-fleet}, held for six publish intervals from when its last device has connected. */
final class HeldFleet {
    private static final int INTERVALS = 6;
    private static final Duration LAST_ACKNOWLEDGEMENTS = Duration.ofSeconds(1);
    private static final int MOST_THREADS = 99;

    /** A quarter of the heap. The devices' windows may take another when the broker is slow, and garbage needs the rest. */
    private static final int MOST_MEGABYTES = 256;

    private final int devices = Scale.of(15_000);
    private final Duration interval = Scale.seconds(10);
    private final String name = "A fleet of " + Numbers.counted(devices, "device");
    private final SampleCounter connects = new SampleCounter("Connect");
    private final SampleCounter publishes = new SampleCounter("Publish");

    private double[] megabytes = {};
    private long publishedWhileHeld;
    private double secondsHeld;

    private HeldFleet() {}

    static Measurement measurement() {
        HeldFleet fleet = new HeldFleet();
        return Measurement.of(fleet.name, 103, fleet::run);
    }

    private List<Figure> run() throws Exception {
        Engine.Outcome run;
        try (Mosquitto broker = new Mosquitto()) {
            run = Engine.run(
                    ShippedPlan.load("mqtt-fleet", connects, publishes),
                    engine -> {
                        hold();
                        engine.askThreadsToStop();
                    },
                    "mqttUrl=" + broker.url(),
                    "devices=" + devices,
                    "connectRate=1000",
                    "publishInterval=" + interval.toMillis(),
                    "duration=300");
        }
        JsonNode mqtt = run.summary().path("mqtt");
        long unreceived =
                mqtt.path("published").asLong() - mqtt.path("received").asLong();
        long unsent = Math.max(0, (long) devices * INTERVALS - publishedWhileHeld);
        return List.of(
                Figure.count(
                        name + ": errors, and messages not sent or not received",
                        publishes.failures() + unsent + Math.max(0, unreceived),
                        0,
                        Numbers.counted(publishedWhileHeld, "message") + " in " + Numbers.format(secondsHeld) + " s"),
                new Figure(
                        name + ": live heap",
                        Estimate.mean(megabytes),
                        MOST_MEGABYTES,
                        " MB",
                        Numbers.counted(megabytes.length, "reading")),
                Figure.count(
                        name + ": Java threads",
                        ManagementFactory.getThreadMXBean().getPeakThreadCount(),
                        MOST_THREADS,
                        "the peak of the whole run"));
    }

    private void hold() {
        System.out.println("Connecting, which needs ulimit -n above " + devices);
        connects.awaitSuccesses(devices, Duration.ofSeconds(35));
        System.out.println("Holding for " + interval.multipliedBy(INTERVALS).toSeconds() + " s");
        long start = System.nanoTime();
        long before = publishes.successes();
        megabytes = Heap.readings(INTERVALS, interval);
        CpuCost.pause(LAST_ACKNOWLEDGEMENTS);
        publishedWhileHeld = publishes.successes() - before;
        secondsHeld = (System.nanoTime() - start) / 1e9;
    }
}
