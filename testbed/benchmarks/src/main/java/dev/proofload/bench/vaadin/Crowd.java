package dev.proofload.bench.vaadin;

import dev.proofload.bench.CpuCost;
import dev.proofload.bench.ShippedPlan;
import dev.proofload.testing.Engine;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Runs {@code order-creation} with its own users and pauses, given the properties that name the shop. It prints the live
 * heap before and during the run, and fails unless every user was there and no step failed.
 */
public final class Crowd {
    static final int USERS = 1000;
    static final String RESULT = "bytes live before and during the run, and orders: ";

    /** By now the first users have saved their orders, and the last are well into theirs. */
    private static final Duration MEASURED_AT = Duration.ofSeconds(90);

    private Crowd() {}

    public static void main(String[] shop) throws Exception {
        Engine.run(
                ShippedPlan.load("order-creation"),
                ArrayUtils.addAll(shop, "threadCount=1", "loops=1", "thinkScale=0"));
        long before = liveHeap();
        long[] during = new long[1];
        Engine.Outcome run = Engine.run(
                ShippedPlan.load("order-creation"),
                engine -> {
                    CpuCost.pause(MEASURED_AT);
                    during[0] = liveHeap();
                },
                ArrayUtils.addAll(
                        shop,
                        "threadCount=" + USERS,
                        "duration=" + MEASURED_AT.plusSeconds(25).toSeconds()));
        boolean held = run.total().path("errors").asInt(-1) == 0
                && run.label("Log in").path("count").asInt() >= USERS;
        System.out.println(RESULT + before + " " + during[0] + " "
                + run.label("Save order").path("count").asInt());
        System.exit(held ? 0 : 1);
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
