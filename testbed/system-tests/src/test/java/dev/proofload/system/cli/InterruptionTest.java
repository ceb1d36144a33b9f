package dev.proofload.system.cli;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterruptionTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private final Path out = Product.scratch("run");

    @Test
    void ctrlCAgainstTheDemoLeavesTheResultsSoFarAndNoProcess() throws IOException {
        try (Forked forked = proofload(
                        "run", "calculator", "--smoke", "-Jloops=100000", "-Jduration=300", "--out", out.toString())
                .interruptible()
                .start()) {
            await().atMost(TIMEOUT)
                    .ignoreExceptions()
                    .until(() -> Files.readString(out.resolve("results.jtl")).contains(",true,"));
            List<ProcessHandle> processes = forked.processes();

            forked.pressCtrlC();
            Finished run = forked.finish().assertExit(130);

            assertThat(run.summaryIn(out).at("/verdict").asText()).isEqualTo("inconclusive");
            assertThat(run.summaryIn(out).at("/total/count").asInt()).isPositive();
            assertThat(run.console()).contains("The target is the calculator demo");
            assertThat(out.resolve("report.md")).content().contains("demo");
            assertThat(processes).hasSizeGreaterThan(2).noneMatch(Forked::isRunning);
            assertThat(proofload("report", out.toString())
                            .run()
                            .assertExit(3)
                            .summary()
                            .path("total"))
                    .isEqualTo(run.summaryIn(out).path("total"));
        }
    }

    @Test
    void killedCommandTakesItsJMeterWithIt() throws IOException {
        try (WebServer server = new WebServer();
                Forked forked = proofload("run", StockPlan.with().toString(), "-Jrounds=5000", "--out", out.toString())
                        .with("-Jurl=" + server.slowPage("/", 50))
                        .start()) {
            await().atMost(TIMEOUT).until(() -> server.requests() > 4);
            List<ProcessHandle> processes = forked.processes();

            forked.signal("KILL");

            await().atMost(TIMEOUT).until(() -> processes.stream().noneMatch(Forked::isRunning));
            assertThat(forked.finish().summaryIn(out).findValuesAsText("code")).contains("interrupted");
        }
    }

    @Test
    void whatAKilledJMeterHadWrittenStillOpens() throws IOException {
        try (WebServer server = new WebServer();
                Forked forked = proofload("run", StockPlan.with().toString(), "-Jrounds=5000", "--out", out.toString())
                        .with("-Jurl=" + server.slowPage("/", 50))
                        .start()) {
            await().atMost(TIMEOUT)
                    .ignoreExceptions()
                    .until(() -> Files.readAllLines(out.resolve("results.jtl")).size() > 80);

            forked.processes().get(1).destroyForcibly();

            assertThat(forked.finish().assertExit(3).console()).contains("left no summary", "proofload report");
            Finished report = proofload("report", out.toString()).run().assertExit(3);
            assertThat(report.summary().findValuesAsText("code")).contains("file-cut");
            assertThat(report.summary().at("/total/count").asInt()).isBetween(10, server.requests());
        }
    }

    @Test
    void demoCommandServesUntilItIsKilled() throws IOException {
        int port = WebServer.closedPort();
        try (Forked forked = proofload("demo", "calculator", "-Jhttp=" + port).start()) {
            forked.awaitConsole("Ready");
            assertThat(forked.console()).contains("http://127.0.0.1:" + port, "-Jport=" + port);
            List<ProcessHandle> processes = forked.processes();
            assertThat(processes).hasSizeGreaterThan(1);

            forked.signal("KILL");

            await().atMost(TIMEOUT).until(() -> processes.stream().noneMatch(Forked::isRunning));
        }
    }
}
