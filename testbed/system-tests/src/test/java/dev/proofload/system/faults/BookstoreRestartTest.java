package dev.proofload.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.plan.PlanLoader;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.ShellServer;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.timers.JSR223Timer;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * The shipped order-creation, with the bookstore killed while its users are logged in. They find their sessions gone,
 * log in again and order, as its database confirms.
 */
@Tag("release")
class BookstoreRestartTest {
    private static final int USERS = 4;
    private static final String FAULTS = """
            faults:
              - name: restart the shop
                at: 0s
                run: cd ${folder}; until [ $(ls | grep -c waiting) = ${threadCount} ]; do sleep 0.1; done; ${raw:stop}
                heal: ${raw:start} && touch ${folder}/restarted
                timeout: 2m
            """;

    /** Makes each user's first loop pause for as long as the restart takes. */
    private static final String PAUSE = """
            def folder = new File(props['folder'])
            if (sampler.name == 'Click Create' && !new File(folder, 'restarted').exists()) {
                new File(folder, 'waiting-' + ctx.threadNum).createNewFile()
                for (int left = 2400; left > 0 && !new File(folder, 'restarted').exists(); left--) sleep(100)
            }
            0
            """;

    @Test
    void lostSessionsAreExcusedAndUsersLogInAgain() throws Exception {
        int port = Ports.free();
        try (Postgres database = new Postgres();
                ShellServer shop = new ShellServer(
                        "Started Bookstore",
                        Home.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Product.HOME.demos().resolve("bookstore.jar").toString(),
                        "--server.port=" + port,
                        "--bookstore.poll-interval=0",
                        "--spring.datasource.url=" + database.jdbcUrl())) {
            Path faults = Files.writeString(shop.folder().resolve("faults.yaml"), FAULTS);

            Engine.boot();
            Path file = Product.plan("order-creation");
            FileServer.getFileServer().setBaseForScript(file.toFile());
            HashTree plan = PlanLoader.load(file);
            plan.getTree(plan.getArray()[0])
                    .add(Plans.element(
                            new JSR223Timer(), "Pause", "scriptLanguage=groovy", "cacheKey=true", "script=" + PAUSE));

            Engine.Outcome run = Engine.run(
                    plan,
                    "folder=" + shop.folder(),
                    "faultsFile=" + faults,
                    "stop=" + shop.stopCommand("KILL"),
                    "start=" + shop.startCommand(),
                    "host=127.0.0.1",
                    "port=" + port,
                    "proofload.smoke=true",
                    "threadCount=" + USERS,
                    "rampUpPeriod=0",
                    "loops=3",
                    "thinkScale=0");

            JsonNode fault = run.assertExit(0).summary().at("/faults/0");
            assertThat(fault.at("/errorKinds/session-expired").asInt()).isEqualTo(USERS);
            assertThat(run.total().path("errors").asInt()).isEqualTo(USERS);
            assertThat(fault.path("recovery").isNumber()).isTrue();
            assertThat(run.label("Log in").at("/ok/count").asInt()).isEqualTo(3 * USERS);
            assertThat(run.label("Save order").at("/ok/count").asInt()).isEqualTo(2 * USERS);
            assertThat(database.column(
                            "select count(*) from book_order where created_by <> 'import' group by created_by"))
                    .hasSize(USERS)
                    .containsOnly("2");
        }
    }
}
