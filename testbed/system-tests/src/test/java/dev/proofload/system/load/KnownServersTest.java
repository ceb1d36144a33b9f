package dev.proofload.system.load;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.jmeter.threads.ThreadGroup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Our figures against servers whose true behaviour is known. These depend on timing, and need the machine alone. */
@Tag("timing")
class KnownServersTest {
    private WebServer server;

    @BeforeEach
    void startServerAndLoadClasses() throws Exception {
        server = new WebServer();
        try (WebServer other = new WebServer()) {
            Engine.run(plan(users(get("Warm", other.slowPage("/", 0)))), "threadCount=2", "loops=200");
        }
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void aRateReportsTheTrueTailOfAServerThatFreezesOnce() throws Exception {
        AtomicLong thawAt = new AtomicLong(System.nanoTime());
        AtomicInteger arrivals = new AtomicInteger();
        String url = server.page("/", 200, exchange -> {
            if (arrivals.incrementAndGet() == 500) {
                thawAt.set(System.nanoTime() + TimeUnit.SECONDS.toNanos(2));
            }
            TimeUnit.NANOSECONDS.sleep(Math.max(5_000_000, thawAt.get() - System.nanoTime()));
            return "ok";
        });

        Outcome run =
                Engine.run(plan(users(get("Work", url))), "shape=rate", "rate=100", "duration=15", "threadCount=10");

        assertThat(run.total().path("count").asInt()).isEqualTo(1500);
        assertThat(run.total().path("p99").asDouble()).isCloseTo(1850, withinPercentage(5));
        assertThat(run.summary().at("/rate/serviceTime/p95").asDouble()).isLessThan(100);
        assertThat(server.connections()).isEqualTo(10);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @Test
    @Tag("release")
    void aPauseOfTheGeneratorIsNotChargedToTheServer() throws Exception {
        Command command = Product.proofload("run", "http-ramp", "-Jurl=" + server.slowPage("/", 30))
                .with("-Jrate=100", "-Jduration=6", "-JthreadCount=10");
        try (Forked forked = command.start()) {
            await().atMost(Duration.ofMinutes(1)).until(() -> server.requests() > 100);
            forked.signalAll("STOP");
            Thread.sleep(1500);
            forked.signalAll("CONT");
            JsonNode summary = forked.finish().summary();

            assertThat(summary.at("/rate/generatorDelay/max").asDouble()).isGreaterThan(1300);
            assertThat(summary.at("/total/p95").asDouble()).isLessThan(200);
            assertThat(summary.path("findings").findValuesAsText("code")).contains("generator-late");
        }
    }

    @Test
    void stepsFindTheKneeOfEightWorkers() throws Exception {
        Outcome run = Engine.run(
                plan(users(get("Work", eightWorkers()))), "shape=steps", "steps=1,2,4,8,16,32", "stepDuration=3");

        assertKneeAtEight(run);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @Test
    @Tag("release")
    void aBreakpointSearchFindsEightWorkers() throws Exception {
        // A ninth user makes the mean at least 9/8 of 50 ms, and unlike a percentile, a few pauses do not move it.
        Outcome run = Engine.run(
                plan(users(get("Work", eightWorkers()))),
                "shape=breakpoint",
                "threadCount=64",
                "stepDuration=4",
                "limits=mean < 55ms");

        assertThat(run.summary().at("/breakpoint/users").asInt())
                .as(run.console())
                .isEqualTo(8);
        assertKneeAtEight(run);
        assertThat(run.verdict()).isEqualTo("pass");
    }

    @Test
    @Tag("release")
    void theKneeIsAlsoFoundUnderJMetersOwnThreadGroup() throws Exception {
        ThreadGroup group = new ThreadGroup();
        group.setRampUp(20);
        group.setScheduler(true);
        group.setDuration(22);

        Outcome run = Engine.run(plan(stockGroup(group, 20, -1, get("Work", eightWorkers()))));

        assertThat(run.summary().at("/capacity/knee").asDouble())
                .as(run.console())
                .isBetween(7.0, 10.0);
        assertThat(run.summary().at("/capacity/peakThroughput").asDouble()).isCloseTo(160, withinPercentage(5));
    }

    @Test
    void aGeneratorStarvedOfCpuIsInconclusiveThoughItsLimitBroke() throws Exception {
        int users = 150 * Runtime.getRuntime().availableProcessors();

        Outcome run = Engine.run(
                plan(users(groovy("Burn", "(1..20000).sum { it.toString().hashCode() }"))),
                "threadCount=" + users,
                "rampUpPeriod=1",
                "duration=10",
                "limits=mean < 1ms");

        assertThat(run.verdict()).as(run.console()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("generator-lag", "limit-broken");
    }

    private static void assertKneeAtEight(Outcome run) {
        assertThat(run.summary().at("/capacity/knee").asDouble())
                .as(run.console())
                .isEqualTo(8);
        assertThat(run.summary().at("/capacity/peakThroughput").asDouble()).isCloseTo(160, withinPercentage(5));
    }

    private String eightWorkers() {
        Semaphore workers = new Semaphore(8, true);
        return server.page("/", 200, exchange -> {
            workers.acquire();
            try {
                Thread.sleep(50);
            } finally {
                workers.release();
            }
            return "ok";
        });
    }
}
