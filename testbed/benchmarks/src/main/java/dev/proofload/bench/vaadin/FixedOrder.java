package dev.proofload.bench.vaadin;

import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.jmeter.VaadinStep;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;

/**
 * {@code order-creation} with one account, customer and product, and a new session in each loop. Every order of every
 * user is then the very requests that were recorded.
 */
final class FixedOrder {
    static final String SAVE = "Save order";

    /** Not on the list's first page, like most that the plan picks at random. */
    private static final String PRODUCT = "75";

    private FixedOrder() {}

    /** Its pages never get to poll, since a poll falls between other requests for every user. */
    static RunningDemo startShop() {
        return Demos.start("bookstore", "--bookstore.poll-interval=3600000");
    }

    /** One order, through a recorder on this port. */
    static List<Recorder.Exchange> record(RunningDemo shop, int port, String... pauses) throws Exception {
        try (Recorder recorder = new Recorder(port, shop.addresses().get(0))) {
            SampleCounter orders = new SampleCounter(SAVE);
            Engine.Outcome run = Engine.run(plan(orders), oneUser(port, 1, pauses));
            if (orders.successes() != 1 || orders.failures() > 0) {
                throw new IllegalStateException("The order to record failed: " + run.findings());
            }
            return recorder.exchanges;
        }
    }

    /** With only the wait before logging out, since the page closes the order's notification during it. */
    static List<Recorder.Exchange> recordWithAPause(RunningDemo shop, int port) throws Exception {
        return record(
                shop,
                port,
                "loginWait=0",
                "clickPeriodAvg=0",
                "clickPeriodDev=0",
                "logoutWaitDev=0",
                "logoutWaitAvg=" + Scale.of(6000));
    }

    static HashTree plan(Object listener) throws IOException {
        HashTree plan = ShippedPlan.load("order-creation", ClassicReplay.newCookiesEachLoop(), listener);
        SearchByClass<VaadinStep> steps = new SearchByClass<>(VaadinStep.class);
        plan.traverse(steps);
        for (VaadinStep step : steps.getSearchResults()) {
            if (step.getPropertyAsString("value").equals("random")) {
                step.setProperty("value", PRODUCT);
            }
            String row = step.getPropertyAsString("thenTarget");
            if (row.contains("${__threadNum}")) {
                step.setProperty("thenTarget", row.replace("${__threadNum}", "1"));
            }
        }
        return plan;
    }

    static String[] oneUser(int port, int loops, String... more) {
        return ArrayUtils.addAll(settings(port, "threadCount=1", "rampUpPeriod=0", "loops=" + loops), more);
    }

    static String[] settings(int port, String... more) {
        return ArrayUtils.addAll(
                new String[] {"host=127.0.0.1", "port=" + port, "username=user1", "password=book-1"}, more);
    }
}
