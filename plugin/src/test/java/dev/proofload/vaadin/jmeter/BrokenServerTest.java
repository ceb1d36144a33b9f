package dev.proofload.vaadin.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.vaadin.jmeter.BrokenServer.Fault;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenServerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http         | SILENT    | timeout          | no reply to POST
            http         | TRICKLING | timeout          | no reply to POST
            http         | ENDLESS   | protocol         | past the limit of 32 MiB
            http         | RESETTING | connection-reset | failed
            http         | HTML      | protocol         | an HTML page: ""Under maintenance
            http         | DEEP      | protocol         | nesting depth
            websocket    | SILENT    | timeout          | no reply on the push connection
            websocket    | TRICKLING | timeout          | no reply on the push connection
            websocket    | ENDLESS   | protocol         | past the limit of 32 MiB
            websocket    | RESETTING | connection-reset | the push connection ended
            websocket    | HTML      | protocol         | an HTML page: ""Under maintenance
            websocket    | DEEP      | protocol         | nesting depth
            long-polling | TRICKLING | timeout          | no answer from
            long-polling | ENDLESS   | protocol         | past the limit of 32 MiB
            long-polling | RESETTING | connection-reset | push cannot connect
            long-polling | HTML      | protocol         | an HTML page: ""Under maintenance
            """)
    void stepEndsWithinItsTimeoutNamesTheCauseAndHangsUp(String channel, Fault fault, String kind, String words)
            throws Exception {
        int timeout = kind.equals("timeout") ? 1500 : 60_000;
        try (BrokenServer server = new BrokenServer(channel, fault)) {
            VaadinSession session = element(new VaadinSession(), "App", "host=127.0.0.1", "port=" + server.port());
            Outcome run = Engine.run(plan(session, users(TinyApp.open(""))), "threadCount=1", "timeout=" + timeout);
            assertThat(run.summary().at("/errorKinds/" + kind).asInt())
                    .as(run.console())
                    .isEqualTo(1);
            assertThat(run.folder().path().resolve("results.jtl")).content().contains(words);
            assertThat(run.total().path("max").asDouble()).isLessThan(timeout + 5000.0);
            await().atMost(Duration.ofSeconds(30)).until(() -> server.openConnections() == 0);
        }
    }
}
