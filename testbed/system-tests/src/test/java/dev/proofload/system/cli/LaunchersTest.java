package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Gui;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A user's own plan, with no verdict in it, behaves the same whatever starts JMeter. */
class LaunchersTest {
    /** Fails unless JMeter's HTTP client was told in time to keep its connections. */
    private static final String KEEPS_CONNECTIONS =
            StockPlan.groovy("assert org.apache.jmeter.protocol.http.sampler.HTTPHC4Impl.TIME_TO_LIVE == -1");

    private final WebServer server = new WebServer();
    private final String url = server.slowPage("/", 0);

    LaunchersTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void plainJMeterAddsTheVerdictKeepsConnectionsAndReadsTheEnvironment() throws IOException {
        Path folder = Product.scratch("work");
        Files.writeString(folder.resolve("mine.csv"), "pear\n");

        Finished run = Product.jmeter(
                        "-n", "-t", StockPlan.with(KEEPS_CONNECTIONS).toString(), "-Jproofload.exit=true")
                .with("-JthreadCount=3")
                .env("PROOFLOAD_THREAD_COUNT", "7")
                .env("PROOFLOAD_URL", url)
                .env("PROOFLOAD_WORDS", "mine.csv")
                .env("PROOFLOAD_PASSWORD", "from-the-environment")
                .in(folder)
                .run()
                .assertExit(0);

        assertThat(run.summary().at("/labels/Get pear/count").asInt())
                .isEqualTo(9)
                .isEqualTo(server.requests());
        assertThat(run.filesContaining("from-the-environment")).isEmpty();
    }

    @Tag("release")
    @Test
    void plainJMeterStillRunsAPlanInAFolderThatTakesNoResults() throws IOException {
        Path folder = Product.scratch("read-only");
        assertThat(folder.toFile().setReadOnly()).isTrue();

        Finished run = Product.jmeter("-n", "-t", StockPlan.with().toString(), "-j", "/dev/null", "-Jurl=" + url)
                .boundByPermissions()
                .in(folder)
                .run()
                .assertExit(0);

        assertThat(run.console()).contains("adds no verdict");
        assertThat(server.requests()).isEqualTo(6);
    }

    @Tag("release")
    @Test
    void plainGuiDoesTheSameInEachOfItsRuns() throws IOException {
        Command jmeter = Product.jmeter(
                        "-t", StockPlan.with(KEEPS_CONNECTIONS).toString(), "-j", "proofload-results/gui.log")
                .env("PROOFLOAD_URL", url)
                .env("PROOFLOAD_ROUNDS", "4");
        try (Gui gui = new Gui(jmeter)) {
            for (int time = 1; time <= 2; time++) {
                JsonNode summary = gui.run();

                assertThat(summary.path("verdict").asText()).isEqualTo("pass");
                assertThat(summary.at("/labels/Get apple/count").asInt()).isEqualTo(8);
                assertThat(server.requests()).isEqualTo(8 * time);
            }
        }
    }

    @Tag("release")
    @Test
    void userOfACopiedPlanKeepsOneConnectionForOverAMinute() throws IOException {
        String copy = Files.copy(
                        Product.plan("http-ramp"), Product.scratch("copy").resolve("mine.jmx"))
                .toString();
        try (Forked run = oneUser(Product.proofload("run", copy)).start();
                Forked plain = oneUser(Product.jmeter("-n", "-t", copy)).start()) {
            assertThat(run.finish().summary().at("/seconds").asInt()).isGreaterThan(62);
            assertThat(plain.finish().summary().at("/seconds").asInt()).isGreaterThan(62);
        }

        assertThat(server.connections()).isEqualTo(2);
    }

    private Command oneUser(Command launcher) {
        return launcher.with("-Jurl=" + url, "-JthreadCount=1", "-Jshape=rate", "-Jrate=2", "-Jduration=66")
                .with("-JrampUpPeriod=0");
    }
}
