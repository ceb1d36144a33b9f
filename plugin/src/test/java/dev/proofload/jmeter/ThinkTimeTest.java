package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.think.BackgroundWork;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThinkTimeTest {
    private final WebServer server = new WebServer();
    private final List<Long> arrivals = new CopyOnWriteArrayList<>();
    private final String url = server.page("/", 200, exchange -> {
        arrivals.add(System.nanoTime());
        return "ok";
    });

    ThinkTimeTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itPausesAtItsPlaceAndOutsideTheTransactionsTime(boolean parent) throws Exception {
        Outcome run = run(
                        plan(users(transaction(
                                "Both", parent, get("A", url), think("0.3s"), get("B", url), think("300")))),
                        "loops=1")
                .assertExit(0);

        assertThat(Duration.ofNanos(arrivals.get(1) - arrivals.get(0))).isGreaterThan(Duration.ofMillis(300));
        assertThat(run.total().path("count").asInt()).isEqualTo(2);
        assertThat(run.summary().path("labels").has("Think")).isFalse();
        double steps = run.label("A").path("max").asDouble()
                + run.label("B").path("max").asDouble();
        assertThat(run.label("Both").path("max").asDouble()).isLessThan(steps + 150);
    }

    @Test
    @Timeout(60)
    void thinkScaleZeroTurnsItOff() throws Exception {
        run(plan(users(think("60m"), get("A", url))), "loops=2", "thinkScale=0").assertExit(0);

        assertThat(arrivals).hasSize(2);
    }

    @Test
    @Timeout(60)
    void theRunsEndEndsIt() throws Exception {
        run(plan(users(get("A", url), think("60m"), get("B", url))), "duration=1")
                .assertExit(0);

        assertThat(arrivals).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {TestAction.STOP, TestAction.STOP_NOW})
    @Timeout(60)
    void aStopEndsIt(int stop) throws Exception {
        run(
                plan(
                        users(think("60m"), get("A", url)),
                        Plans.classic(
                                "Stops",
                                "num_threads=1 loops=1",
                                think("200ms"),
                                Plans.flowControl(stop, TestAction.TEST))),
                "loops=1");

        assertThat(arrivals).isEmpty();
    }

    @Test
    void aSeedGivesTheSamePausesAgainAndTheScaleMultipliesThem() throws Exception {
        List<Long> first = pauses("seed=7");

        assertThat(first).hasSize(6).allMatch(millis -> millis <= 40);
        assertThat(Set.copyOf(first)).hasSizeGreaterThan(1);
        assertThat(pauses("seed=7")).isEqualTo(first);
        assertThat(pauses("seed=8")).isNotEqualTo(first);
        assertThat(pauses("seed=7", "thinkScale=0.1")).allMatch(millis -> millis <= 4);
    }

    /** Notes each pause's length. */
    public static final class Idle extends ConfigTestElement implements BackgroundWork.Source, BackgroundWork {
        private static final long serialVersionUID = 1L;
        private static final List<Long> PAUSES = new CopyOnWriteArrayList<>();

        @Override
        public Optional<BackgroundWork> backgroundWork() {
            return Optional.of(this);
        }

        @Override
        public void pauseStarted(Duration length) {
            PAUSES.add(length.toMillis());
        }

        @Override
        public void sendBackground() {}

        @Override
        public void awaitBackground(long nanos) throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(nanos);
        }
    }

    private static List<Long> pauses(String... parameters) throws Exception {
        Idle.PAUSES.clear();
        ThinkTime think = element(new ThinkTime(), "Think", "average=20", "deviation=20");
        run(plan(element(new Idle(), "Idle"), users(think)), ArrayUtils.add(parameters, "loops=6"));
        return List.copyOf(Idle.PAUSES);
    }

    @Test
    void aTimeThatCannotBeReadIsRefused() throws Exception {
        assertThat(run(plan(users(think("soon"), get("A", url))), "loops=1")
                        .assertExit(2)
                        .findings())
                .contains("found \"soon\", expected a time such as 500ms, 2s or 1m");
    }

    private static ThinkTime think(String time) {
        return element(new ThinkTime(), "Think", "average=" + time);
    }

    private static Outcome run(HashTree plan, String... parameters) throws Exception {
        return Engine.run(plan, ArrayUtils.addAll(parameters, "threadCount=1", "proofload.smoke=true"));
    }
}
