package dev.proofload.bench.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.results.Numbers;
import dev.proofload.run.Meters;
import dev.proofload.system.mqtt.Mosquitto;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.apache.jorphan.collections.HashTree;

/** The shipped MQTT plans against Mosquitto: CPU beside a blocking sampler that accounts for nothing, and a fleet's size. */
public final class MqttBenchmark implements Benchmark {
    static final int PAYLOAD_BYTES = 100;

    private static final int DEVICES = 15_000;
    private static final int MOST_THREADS = 99;
    private static final int HEAP_MEGABYTES = 1024;

    private record Load(int qos, int users, int messages, int warmUpPasses, double goal) {
        int loops() {
            return messages / users;
        }
    }

    @Override
    public List<Goal> run() throws Exception {
        try (Mosquitto broker = new Mosquitto()) {
            // First, while the JVM has none of the baseline's threads.
            List<Goal> goals = new ArrayList<>(fleet(broker));
            for (Load load : List.of(
                    new Load(0, 10, 180_000, 3, 0.5),
                    new Load(0, 450, 90_000, 1, 0.5),
                    new Load(1, 10, 27_000, 3, 1.1),
                    new Load(1, 450, 27_000, 1, 1.1))) {
                String what = "CPU per delivered message, QoS " + load.qos() + ", " + load.users() + " publishers";
                System.out.println(what + ", in microseconds: baseline, ours");
                double[] micros = CpuCost.medians(
                        load.warmUpPasses(), 5, List.of(() -> baseline(broker, load), () -> ours(broker, load)));
                goals.add(Goal.ratio(what, micros[1], micros[0], "microseconds", load.goal()));
            }
            return goals;
        }
    }

    private static double baseline(Mosquitto broker, Load load) throws Exception {
        LongAdder delivered = new LongAdder();
        Mqtt3BlockingClient subscriber = BlockingPublisher.connect(broker.port());
        subscriber
                .toAsync()
                .subscribeWith()
                .topicFilter("bench/+")
                .qos(Objects.requireNonNull(MqttQos.fromCode(load.qos())))
                .callback(message -> delivered.increment())
                .send()
                .join();
        Gate gate = new Gate(load.users(), load.loops(), () -> {});
        BlockingPublisher sampler = Plans.element(
                new BlockingPublisher(),
                "Publish",
                BlockingPublisher.PORT + "=" + broker.port(),
                BlockingPublisher.QOS + "=" + load.qos());
        double[] micros = new double[1];
        Engine.run(
                Plans.planWithoutVerdict(
                        Plans.stockGroup(
                                new org.apache.jmeter.threads.ThreadGroup(), load.users(), load.loops(), sampler),
                        gate),
                engine -> micros[0] = gate.measure(delivered::sum));
        subscriber.disconnect();
        return micros[0];
    }

    private static double ours(Mosquitto broker, Load load) throws Exception {
        AtomicReference<Meters.Counter> received = new AtomicReference<>();
        Gate gate = new Gate(
                load.users(),
                load.loops(),
                () -> received.set(RunBinding.current().meters().counter("mqtt.received")));
        HashTree plan = ShippedPlan.load("mqtt-ramp");
        plan.getTree(plan.getArray()[0]).add(gate);
        double[] micros = new double[1];
        Engine.run(
                plan,
                engine -> micros[0] = gate.measure(
                        () -> Objects.requireNonNull(received.get()).total()),
                "mqttUrl=" + broker.url(),
                "topic=bench/{user}",
                "qos=" + load.qos(),
                "payloadSize=" + PAYLOAD_BYTES,
                "threadCount=" + load.users(),
                "rampUpPeriod=0",
                "loops=" + load.loops());
        return micros[0];
    }

    private static List<Goal> fleet(Mosquitto broker) throws Exception {
        AtomicLong heap = new AtomicLong();
        Engine.Outcome run = Engine.run(
                ShippedPlan.load("mqtt-fleet"),
                engine -> {
                    CpuCost.pause(Duration.ofSeconds(21));
                    ManagementFactory.getMemoryMXBean().gc();
                    heap.set(ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed());
                },
                "mqttUrl=" + broker.url(),
                "devices=" + DEVICES,
                "connectRate=1000",
                "publishInterval=10000",
                "duration=22");
        long connected = run.label("Connect").at("/ok/count").asLong();
        long errors = run.total().path("errors").asLong()
                + run.summary().at("/mqtt/lost").asLong();
        if (connected != DEVICES || errors > 0) {
            throw new IllegalStateException(
                    "The fleet did not hold (ulimit -n must be above " + DEVICES + "):\n" + run.console());
        }
        String fleet = "A fleet of " + DEVICES + " devices, ";
        return List.of(
                new Goal(fleet + "heap in MB", heap.get() / 1024.0 / 1024, HEAP_MEGABYTES, "after a full collection"),
                new Goal(
                        fleet + "threads",
                        ManagementFactory.getThreadMXBean().getPeakThreadCount(),
                        MOST_THREADS,
                        "the peak of Java's threads; the median connect took "
                                + Numbers.format(
                                        run.label("Connect").path("p50").asDouble()) + " ms"));
    }
}
