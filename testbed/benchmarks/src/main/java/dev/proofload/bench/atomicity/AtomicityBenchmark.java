package dev.proofload.bench.atomicity;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.atomicity.jmeter.AtomicCommitAssertion;
import dev.proofload.atomicity.jmeter.Participant;
import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.Jvm;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Forked;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** What the Atomic Commit Assertion costs its writers, and how the final sweep grows with the writes. */
public final class AtomicityBenchmark implements Benchmark {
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
        // On two cores the compilers of the generator and the target take this long to come to rest.
        throughput(url, false, 25);
        double[] rates =
                CpuCost.medians(1, 5, List.of(() -> throughput(url, false, 2), () -> throughput(url, true, 2)));
        return new Goal(
                "Throughput that recording costs, in percent",
                100 * (1 - rates[1] / rates[0]),
                5,
                Numbers.format(rates[1]) + " against " + Numbers.format(rates[0]) + " writes a second");
    }

    private static double throughput(String url, boolean checked, double seconds) throws Exception {
        Object write = Plans.element(
                new HttpRequestSampler(),
                "Write",
                "method=POST",
                "url=" + url + "/write",
                "body={\"id\":\"${writeId}\",\"value\":\"${writeValue}\"}");
        Object assertion = Plans.element(new AtomicCommitAssertion(), "Atomic", "sweepRate=1000000");
        JsonNode summary = Engine.run(
                        Plans.plan(
                                Plans.element(new Participant(), "A", "url=" + url + "/look-up/a/{value}"),
                                Plans.element(new Participant(), "B", "url=" + url + "/look-up/b/{value}"),
                                checked ? Plans.users(write, assertion) : Plans.users(write)),
                        "threadCount=10",
                        "duration=" + seconds,
                        "warmUp=0.5")
                .summary();
        if (checked
                && summary.at("/atomicity/checked").asLong()
                        < summary.at("/total/count").asLong()) {
            throw new IllegalStateException("not every write was checked: " + summary.path("findings"));
        }
        return summary.at("/total/ok/throughput").asDouble();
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
