package dev.proofload.bench.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.bench.mqtt.LibraryPublisher.Api;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.run.recorder.Meters;
import dev.proofload.system.mqtt.Mosquitto;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.jorphan.collections.HashTree;

/** The shipped MQTT plans against Mosquitto: CPU beside samplers that account for nothing, and a fleet's size. */
public final class MqttBenchmark implements Benchmark {
    static final int PAYLOAD_BYTES = 100;

    /** Against a baseline that waits for as much as ours does, accounting and the results file may add a tenth. */
    private static final double LIKE_FOR_LIKE = 1.1;

    private record Load(int qos, int users, int messages) {
        int loops() {
            return Scale.of(messages) / users;
        }
    }

    private record Baseline(Api api, double goal) {}

    @Override
    public List<Measurement> measurements() {
        // Ours queues at QoS 0, and waits for each acknowledgement at QoS 1.
        List<Baseline> atQos0 = List.of(new Baseline(Api.ASYNCHRONOUS, LIKE_FOR_LIKE), new Baseline(Api.BLOCKING, 0.5));
        List<Baseline> atQos1 = List.of(new Baseline(Api.BLOCKING, LIKE_FOR_LIKE));
        return List.of(
                // First, while the JVM has none of the baselines' threads.
                HeldFleet.measurement(),
                cpu(new Load(0, 10, 90_000), atQos0, Rounds.of(12, 22)),
                cpu(new Load(0, 450, 90_000), atQos0, Rounds.of(1, 26)),
                cpu(new Load(1, 10, 18_000), atQos1, Rounds.of(7, 18)),
                cpu(new Load(1, 450, 27_000), List.of(new Baseline(Api.BLOCKING, 1)), Rounds.of(1, 24)));
    }

    private static Measurement cpu(Load load, List<Baseline> baselines, Rounds rounds) {
        String what = "CPU per message, QoS " + load.qos() + ", " + load.users() + " publishers";
        return Measurement.of(what, 48, () -> {
            try (Mosquitto broker = new Mosquitto()) {
                List<Callable<Double>> sides = new ArrayList<>(List.of(() -> ours(broker, load)));
                baselines.forEach(baseline -> sides.add(() -> baseline(broker, load, baseline.api())));
                List<String> names = baselines.stream()
                        .map(baseline -> baseline.api().name().toLowerCase(Locale.ROOT))
                        .toList();
                System.out.println("Microseconds: ours, " + String.join(", ", names));
                double[][] micros = rounds.run(sides);
                return IntStream.range(0, baselines.size())
                        .mapToObj(index -> Figure.ratio(
                                what + ", against " + names.get(index),
                                micros[0],
                                micros[index + 1],
                                "µs",
                                baselines.get(index).goal()))
                        .toList();
            }
        });
    }

    private static double baseline(Mosquitto broker, Load load, Api api) throws Exception {
        LongAdder delivered = new LongAdder();
        Mqtt3BlockingClient subscriber = LibraryPublisher.connect(broker.port());
        subscriber
                .toAsync()
                .subscribeWith()
                .topicFilter("bench/+")
                .qos(Objects.requireNonNull(MqttQos.fromCode(load.qos())))
                .callback(message -> delivered.increment())
                .send()
                .join();
        Gate gate = new Gate(load.users(), load.loops(), () -> {});
        LibraryPublisher sampler = Plans.element(
                new LibraryPublisher(),
                "Publish",
                LibraryPublisher.PORT + "=" + broker.port(),
                LibraryPublisher.QOS + "=" + load.qos(),
                LibraryPublisher.API + "=" + api);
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
                () -> received.set(CurrentRun.current().meters().counter("mqtt.received")));
        HashTree plan = ShippedPlan.load("mqtt-ramp", gate);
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
}
