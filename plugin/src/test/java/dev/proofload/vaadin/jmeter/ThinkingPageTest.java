package dev.proofload.vaadin.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static dev.proofload.vaadin.jmeter.TinyApp.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.ThinkTime;
import dev.proofload.testing.Engine;
import org.junit.jupiter.api.Test;

class ThinkingPageTest {
    @Test
    void aPageSendsItsHeartbeatsDuringAThinkTimeStep() throws Exception {
        Engine.boot();
        try (TinyApp app = new TinyApp()) {
            ThinkTime think = element(new ThinkTime(), "Think", "average=1.5s");

            Engine.Outcome run = Engine.run(
                            plan(app.session(), users(transaction("Visit", false, open("a"), think))),
                            "threadCount=1",
                            "proofload.smoke=true")
                    .assertExit(0);

            assertThat(run.label("Heartbeat").path("count").asInt()).isPositive();
            assertThat(run.total().path("count").asInt()).isEqualTo(1);
        }
    }
}
