package dev.proofload.bench.atomicity;

import dev.proofload.atomicity.jmeter.AtomicCommitAssertion;
import dev.proofload.atomicity.jmeter.Participant;
import dev.proofload.bench.AlternatingGroups;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Estimate;
import dev.proofload.bench.Figure;
import dev.proofload.bench.ForkedServer;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.results.Numbers;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** What the Atomic Commit Assertion costs its writers, and how the final sweep grows with the writes. */
public final class AtomicityBenchmark implements Benchmark {
    private static final int USERS = 10;
    private static final int WARM_UP_LOOPS = 8000;
    private static final String RECORDING = "Throughput that the assertion costs its writers";

    @Override
    public List<Measurement> measurements() {
        int writes = Scale.of(1_000_000);
        String growth = "Checking time per write, " + Numbers.format(writes) + " writes against "
                + Numbers.format(writes / 10.0);
        return List.of(
                Measurement.of(
                        RECORDING, 165, () -> ForkedServer.measure(EchoStores.class, AtomicityBenchmark::recording)),
                Measurement.of(
                                growth,
                                130,
                                () -> ForkedServer.measure(EchoStores.class, url -> growth(growth, writes, url)))
                        .inHeapOf(256));
    }

    private static Figure recording(String url) throws Exception {
        AlternatingGroups plain = new AlternatingGroups();
        AlternatingGroups checked = new AlternatingGroups();
        // A run that is swept warms up the readers too, which the few reads beside the load would take minutes to do.
        Engine.run(plan(url, Scale.of(WARM_UP_LOOPS), new SampleCounter(), new SampleCounter()));
        System.out.println("Writes a second: with the assertion, without");
        AtomicReference<double[][]> rates = new AtomicReference<>();
        Engine.Outcome run = Engine.run(plan(url, -1, plain, checked), engine -> {
            plain.awaitFirstSample();
            checked.awaitFirstSample();
            rates.set(Rounds.of(8, 26).run(List.of(checked::turn, plain::turn)));
            engine.askThreadsToStop();
            plain.open();
            checked.open();
        });
        long writes = run.label("Checked").path("count").asLong();
        if (run.total().path("errors").asLong() > 0
                || run.summary().at("/atomicity/checked").asLong() < writes) {
            throw new IllegalStateException("A write failed or was not checked: " + run.findings());
        }
        double[][] perSecond = Objects.requireNonNull(rates.get());
        return new Figure(
                RECORDING,
                Estimate.ratio(perSecond[0], perSecond[1]).map(ratio -> 100 * (1 - ratio)),
                5,
                "%",
                Figure.means(perSecond[0], perSecond[1], "writes a second"));
    }

    private static HashTree plan(String url, int loops, SampleListener plain, SampleListener checked) {
        Object assertion = Plans.element(new AtomicCommitAssertion(), "Atomic", "sweepRate=1000000");
        return Plans.plan(
                Plans.element(new Participant(), "A", "url=" + url + "/look-up/a/{value}"),
                Plans.element(new Participant(), "B", "url=" + url + "/look-up/b/{value}"),
                Plans.stockGroup(new ThreadGroup(), USERS, loops, write("Plain", url), plain),
                Plans.stockGroup(new ThreadGroup(), USERS, loops, write("Checked", url), assertion, checked));
    }

    private static HttpRequestSampler write(String name, String url) {
        return Plans.element(
                new HttpRequestSampler(),
                name,
                "method=POST",
                "url=" + url + "/write",
                "body={\"id\":\"${writeId}\",\"value\":\"${writeValue}\"}");
    }

    private static Figure growth(String what, int writes, String url) {
        System.out.println("Microseconds per write: the large journal, the small one");
        Callable<Double> small = () -> LargeSweep.microsPerWrite(url, writes / 10);
        Rounds.of(7, 0).warmUp(List.of(small));
        double[][] micros = Rounds.of(0, 90).run(List.of(() -> LargeSweep.microsPerWrite(url, writes), small));
        return Figure.ratio(what, micros[0], micros[1], "µs", 1.25);
    }
}
