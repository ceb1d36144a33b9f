package dev.proofload.system.mqtt;

import static org.awaitility.Awaitility.await;

import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jorphan.collections.HashTree;

/** Runs MQTT plans in process, as smoke runs, so that a busy machine cannot change their verdicts. */
final class MqttRuns {
    private MqttRuns() {}

    static Outcome shipped(String plan, String url, String... settings) throws Exception {
        return run(load(plan), url, settings);
    }

    /** Acts once the plan has had this many successful samples. */
    static Outcome shipped(String plan, int successes, Runnable action, String url, String... settings)
            throws Exception {
        HashTree tree = load(plan);
        Successes counter = new Successes();
        tree.getTree(tree.getArray()[0]).add(counter);
        return Engine.run(
                tree,
                engine -> {
                    await().atMost(Duration.ofMinutes(1)).until(() -> counter.count.get() >= successes);
                    action.run();
                },
                properties(url, settings));
    }

    static Outcome run(HashTree plan, String url, String... settings) throws Exception {
        return Engine.run(plan, properties(url, settings));
    }

    /** Published, received, lost, duplicated and reordered. */
    static List<Integer> counts(Outcome run) {
        return Stream.of("published", "received", "lost", "duplicated", "reordered")
                .map(name -> figure(run, name))
                .toList();
    }

    static int figure(Outcome run, String name) {
        return run.summary().path("mqtt").path(name).asInt(-1);
    }

    static String rows(Outcome run) throws IOException {
        return Files.readString(run.folder().summary().resolveSibling("results.jtl"));
    }

    private static HashTree load(String plan) throws IOException {
        Engine.boot();
        return JMeter.convertSubTree(SaveService.loadTree(Product.plan(plan).toFile()), true);
    }

    private static String[] properties(String url, String... settings) {
        return Stream.concat(
                        Stream.of("proofload.smoke=true", "mqttUrl=" + url, "threadCount=1", "rampUpPeriod=0"),
                        Stream.of(settings))
                .toArray(String[]::new);
    }

    private static final class Successes extends AbstractTestElement implements SampleListener, NoThreadClone {
        private final AtomicInteger count = new AtomicInteger();

        @Override
        public void sampleOccurred(SampleEvent event) {
            count.addAndGet(event.getResult().isSuccessful() ? 1 : 0);
        }

        @Override
        public void sampleStarted(SampleEvent event) {}

        @Override
        public void sampleStopped(SampleEvent event) {}
    }
}
