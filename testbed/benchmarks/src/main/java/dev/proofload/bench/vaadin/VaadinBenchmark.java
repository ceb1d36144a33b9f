package dev.proofload.bench.vaadin;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.Jvm;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.results.Numbers;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.vaadin.jmeter.VaadinStep;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** {@code order-creation} against the bookstore: CPU beside a classic replay of its requests, and a crowd's memory. */
public final class VaadinBenchmark implements Benchmark {
    private static final int LOOPS = 22;
    private static final int WARM_UP_LOOPS = 200;
    private static final int HEAP_MEGABYTES = 512;

    /** Not on the list's first page, like most that the plan picks at random. */
    private static final String PRODUCT = "75";

    @Override
    public List<Goal> run() throws Exception {
        try (RunningDemo shop = Demos.start("bookstore")) {
            List<Goal> goals = new ArrayList<>(List.of(cpu(shop)));
            goals.addAll(crowd(shop));
            return goals;
        }
    }

    /** The shop takes minutes to give the generator's compiler enough orders, so the warm-up is against a recording. */
    private static Goal cpu(RunningDemo shop) throws Exception {
        // JMeter 5.6.3 would charge the baseline for a needless warning about its cookies in every loop.
        Configurator.setLevel(HTTPSamplerBase.class, Level.ERROR);
        String address = shop.addresses().get(0);
        try (Recorder recorder = new Recorder(address)) {
            Engine.run(plan(), oneUser(shop, recorder.port(), 1));
            recorder.play();
            List<Recorder.Exchange> order = recorder.exchanges;
            System.out.println(
                    "CPU per order of " + order.size() + " requests in ms, played back: classic replay, ours");
            CpuCost.medians(
                    2,
                    1,
                    List.of(
                            () -> classic(order, recorder.port(), WARM_UP_LOOPS),
                            () -> ours(shop, recorder.port(), WARM_UP_LOOPS)));
            System.out.println("The same against the shop");
            double[] millis = CpuCost.medians(
                    2,
                    5,
                    List.of(
                            () -> withOrdersMade(address, () -> classic(order, shop.port("http"), LOOPS)),
                            () -> withOrdersMade(address, () -> ours(shop, shop.port("http"), LOOPS))));
            return Goal.ratio("CPU per order", millis[1], millis[0], "ms", 1);
        }
    }

    private static double ours(RunningDemo shop, int port, int loops) throws Exception {
        LoopClock clock = new LoopClock(loops);
        HashTree plan = plan();
        plan.getTree(plan.getArray()[0]).add(clock);
        Engine.run(plan, oneUser(shop, port, loops));
        return clock.millisPerLoop();
    }

    private static double classic(List<Recorder.Exchange> order, int port, int loops) throws Exception {
        LoopClock clock = new LoopClock(loops);
        ResultCollector csv = new ResultCollector();
        csv.setFilename(Product.scratch("bench").resolve("results.jtl").toString());
        Engine.run(Plans.planWithoutVerdict(
                Plans.stockGroup(new ThreadGroup(), 1, loops, ClassicReplay.of(order, "http://127.0.0.1:" + port)),
                csv,
                clock));
        return clock.millisPerLoop();
    }

    private static String[] oneUser(RunningDemo shop, int port, int loops) {
        return settings(shop, "port=" + port, "threadCount=1", "rampUpPeriod=0", "loops=" + loops, "thinkScale=0");
    }

    /** With a fixed product and a new session in each loop, every order is the very requests that were recorded. */
    private static HashTree plan() throws IOException {
        HashTree plan = ShippedPlan.load("order-creation");
        SearchByClass<VaadinStep> steps = new SearchByClass<>(VaadinStep.class);
        plan.traverse(steps);
        steps.getSearchResults().stream()
                .filter(step -> step.getPropertyAsString("value").equals("random"))
                .forEach(step -> step.setProperty("value", PRODUCT));
        plan.getTree(plan.getArray()[0]).add(ClassicReplay.newCookiesEachLoop());
        return plan;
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

    private static List<Goal> crowd(RunningDemo shop) {
        String console = Jvm.fork(
                        Jvm.current(),
                        List.of("-Xmx" + HEAP_MEGABYTES + "m", "-XX:+ExitOnOutOfMemoryError"),
                        Crowd.class,
                        settings(shop))
                .run()
                .assertExit(0)
                .console();
        long[] figures = Stream.of(StringUtils.split(StringUtils.substringBetween(console, Crowd.RESULT, "\n")))
                .mapToLong(Long::parseLong)
                .toArray();
        return List.of(
                new Goal(
                        "A user's state in KB",
                        (figures[1] - figures[0]) / 1024.0 / Crowd.USERS,
                        300,
                        "with its copy of the plan and its connection"),
                new Goal(
                        "Live heap of " + Crowd.USERS + " users in MB",
                        figures[1] / 1024.0 / 1024,
                        HEAP_MEGABYTES,
                        Numbers.counted(figures[2], "order") + " and no error in a heap of that size"));
    }

    private static String[] settings(RunningDemo shop, String... more) {
        return ArrayUtils.addAll(
                Demos.parameters(shop, "order-creation").entrySet().stream()
                        .filter(parameter -> !parameter.getKey().startsWith("monitor"))
                        .map(Object::toString)
                        .toArray(String[]::new),
                more);
    }
}
