package dev.proofload.bench.invariants;

import dev.proofload.bench.AlternatingGroups;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** What recording a history costs its users, and what checking one takes in time and memory. */
public final class InvariantsBenchmark implements Benchmark {
    private static final int USERS = 10;
    private static final String RECORDING = "Throughput that recording costs";

    @Override
    public List<Measurement> measurements() {
        int operations = Scale.of(1_000_000);
        return List.of(
                Measurement.of(
                        RECORDING, 130, () -> ForkedServer.measure(StockServer.class, InvariantsBenchmark::recording)),
                Measurement.of("Checking", 160, () -> checking(operations)).inHeapOf(256));
    }

    private static Figure recording(String url) throws Exception {
        AlternatingGroups plain = new AlternatingGroups();
        AlternatingGroups recorded = new AlternatingGroups();
        HashTree plan = Plans.plan(
                element("invariants", "stock", "kind", "counter", "keys", "bolts", "url", url + "/stock/{key}"),
                Plans.stockGroup(new ThreadGroup(), USERS, -1, post("Plain", url + "/buy/nuts"), plain),
                Plans.stockGroup(
                        new ThreadGroup(),
                        USERS,
                        -1,
                        Plans.node(
                                post("Recorded", url + "/buy/bolts"),
                                element("effects", "Take one", "invariant", "stock", "key", "bolts", "add", "-1")),
                        recorded));
        System.out.println("Purchases a second: recorded, plain");
        AtomicReference<double[][]> rates = new AtomicReference<>();
        Engine.Outcome run = Engine.run(plan, engine -> {
            plain.awaitFirstSample();
            recorded.awaitFirstSample();
            rates.set(Rounds.of(15, 55).run(List.of(recorded::turn, plain::turn)));
            engine.askThreadsToStop();
            plain.open();
            recorded.open();
        });
        long purchases = run.label("Recorded").path("count").asLong();
        if (run.summary().at("/invariants/stock/acknowledged").asLong() != purchases
                || run.summary().at("/invariants/stock/keysWrong").asLong() > 0) {
            throw new IllegalStateException("A purchase failed or was not recorded: " + run.findings());
        }
        double[][] perSecond = Objects.requireNonNull(rates.get());
        return new Figure(
                RECORDING,
                Estimate.ratio(perSecond[0], perSecond[1]).map(ratio -> 100 * (1 - ratio)),
                5,
                "%",
                Figure.means(perSecond[0], perSecond[1], "purchases a second"));
    }

    private static TestElement element(String type, String name, String... fields) {
        return ElementTypes.named(type).orElseThrow().create(name, fields);
    }

    private static HttpRequestSampler post(String name, String url) {
        return Plans.element(new HttpRequestSampler(), name, "method=POST", "url=" + url);
    }

    private static List<Figure> checking(int operations) throws IOException {
        String size = Numbers.format(operations) + " operations";
        try (LargeHistory mixed = LargeHistory.mixed(operations);
                LargeHistory small = LargeHistory.mixed(operations / 10);
                LargeHistory spread = LargeHistory.ofManyKeys(operations)) {
            System.out.println("Seconds: all kinds, a tenth of that, a key for each write");
            Rounds.of(2, 0).warmUp(List.of(small::seconds));
            double[][] seconds = Rounds.of(0, 35).run(List.of(mixed::seconds, small::seconds, spread::seconds));
            String rounds = Numbers.counted(seconds[0].length, "round");
            return List.of(
                    new Figure("Checking " + size + " of all kinds", Estimate.mean(seconds[0]), 10, " s", rounds),
                    new Figure("Checking " + size + ", each on a new key", Estimate.mean(seconds[2]), 10, " s", rounds),
                    new Figure(
                            "Live heap in the second of these",
                            Estimate.exact(spread.liveMegabytes()),
                            256,
                            " MB",
                            "After a full collection, with all its tables filled"),
                    new Figure(
                            "Time for each operation, against a history of a tenth the size",
                            Estimate.ratio(seconds[0], seconds[1]).map(ratio -> ratio / 10),
                            1.5,
                            "×",
                            Figure.means(seconds[0], seconds[1], "s")));
        }
    }
}
