package dev.proofload.bench.atomicity;

import dev.proofload.atomicity.jmeter.AtomicCommitAssertion;
import dev.proofload.atomicity.jmeter.Participant;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.Jvm;
import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Turnstile;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Forked;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** What the Atomic Commit Assertion costs its writers, and how the final sweep grows with the writes. */
public final class AtomicityBenchmark implements Benchmark {
    private static final int USERS = 10;

    /** On two cores the compilers of the generator and the target take this long to come to rest. */
    private static final int WARM_UP_PASSES = 15;

    private static final int WARM_UP_LOOPS = 8000;

    @Override
    public List<Goal> run() throws Exception {
        try (Forked target =
                Jvm.fork(Jvm.current(), List.of(), EchoStores.class).start()) {
            target.awaitConsole(EchoStores.READY);
            String url = StringUtils.substringBefore(target.console(), " ");
            return List.of(recording(url), growth(url));
        }
    }

    private static Goal recording(String url) throws Exception {
        System.out.println("Writes a second: without the assertion, with it");
        Turnstile plain = new Turnstile();
        Turnstile checked = new Turnstile();
        // A run that is swept warms up the readers too, which the few reads beside the load would take minutes to do.
        Engine.run(plan(url, WARM_UP_LOOPS, new SampleCounter(), new SampleCounter()));
        double[] ratio = new double[1];
        Engine.Outcome run = Engine.run(plan(url, -1, plain, checked), engine -> {
            ratio[0] = CpuCost.medianRatio(WARM_UP_PASSES, 61, plain::turn, checked::turn);
            engine.askThreadsToStop();
            plain.open();
            checked.open();
        });
        long writes = run.label("Checked").path("count").asLong();
        if (writes == 0 || run.summary().at("/atomicity/checked").asLong() < writes) {
            throw new IllegalStateException("not every write was checked: " + run.findings());
        }
        return new Goal(
                "Throughput that recording costs, in percent",
                100 * (1 - ratio[0]),
                5,
                Numbers.counted(writes, "write") + " recorded and checked");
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

    private static Goal growth(String url) {
        String console = Jvm.fork(Jvm.current(), List.of("-Xmx256m"), LargeSweep.class, url)
                .run()
                .assertExit(0)
                .console();
        String[] millis = StringUtils.split(StringUtils.substringBetween(console, LargeSweep.RESULT, "\n"));
        return Goal.ratio(
                "Checking time per write, at 1,000,000 against 100,000 writes in a 256 MB heap",
                Double.parseDouble(millis[1]) / 1000,
                Double.parseDouble(millis[0]) / 100,
                "microseconds",
                1.25);
    }
}
