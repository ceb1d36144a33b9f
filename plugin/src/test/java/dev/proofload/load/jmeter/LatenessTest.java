package dev.proofload.load.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.pause;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whose it is when a loop begins late. One user has ten loops, due 100 ms apart. */
class LatenessTest {
    private static final int HELD_UP_MILLIS = 1800;

    @AutoClose
    private final WebServer server = new WebServer();

    LatenessTest() throws IOException {}

    /** As one that must be compiled before it first runs. */
    public static final class SlowToLoad extends AbstractTestElement implements PreProcessor {
        private static final long serialVersionUID = 1L;

        @Override
        public void process() {
            if (JMeterContextService.getContext().getPreviousResult() == null) {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(HELD_UP_MILLIS));
            }
        }
    }

    @Test
    void theGeneratorsOwnStartIsReportedAndNotChargedToTheTarget() throws Exception {
        Outcome run = run(element(new SlowToLoad(), "Slow"), get("Work", server.slowPage("/", 0)));

        assertThat(figure(run, "generatorDelay/max")).isGreaterThan(HELD_UP_MILLIS - 200);
        assertThat(run.total().path("p50").asDouble()).isLessThan(HELD_UP_MILLIS / 2.0);
        assertThat(run.findingCodes()).contains("generator-late");
        assertThat(run.verdict()).isEqualTo("inconclusive");
    }

    @Test
    void aTargetThatStallsOnItsFirstRequestIsChargedWithTheBacklog() throws Exception {
        AtomicBoolean stalled = new AtomicBoolean();
        Outcome run = run(get("Work", server.page("/", 200, exchange -> {
            Thread.sleep(stalled.getAndSet(true) ? 0 : HELD_UP_MILLIS);
            return "ok";
        })));

        assertThat(figure(run, "wait/max")).isGreaterThan(HELD_UP_MILLIS - 500);
        assertThat(run.total().path("p50").asDouble()).isGreaterThan(HELD_UP_MILLIS / 2.0);
    }

    @Test
    void aPauseInThePlanKeepsItsUserBusy() throws Exception {
        Outcome run = Engine.run(
                plan(users(pause(1000), get("Work", server.slowPage("/", 0)))),
                "shape=rate",
                "rate=100",
                "threadCount=1",
                "loops=2");

        assertThat(figure(run, "wait/max")).isGreaterThan(500);
    }

    private static Outcome run(Object... steps) throws Exception {
        return Engine.run(plan(users(steps)), "shape=rate", "rate=10", "threadCount=1", "loops=10");
    }

    private static double figure(Outcome run, String name) {
        return run.summary().at("/rate/" + name).asDouble();
    }
}
