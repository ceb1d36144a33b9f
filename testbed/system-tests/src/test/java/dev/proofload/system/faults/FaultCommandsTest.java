package dev.proofload.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.process.Ports;
import dev.proofload.system.cli.StockPlan;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Faults through the commands, on an nginx that is killed and started again. Its access log tells what was served, and by which process. */
class FaultCommandsTest {
    private static final String CONFIGURATION = """
            daemon off; master_process off; pid nginx.pid; error_log stderr notice;
            events {}
            http {
              client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
              log_format seen '$pid $status'; access_log seen.log seen;
              server { listen 127.0.0.1:%d; location / { return 200 hello; } }
            }
            """;

    /** The server stays on the command's output, as one that is started by hand does. */
    private static final String START = "nginx -p \"$PWD\" -c nginx.conf -e stderr &";

    private final Path folder = Product.scratch("my nginx");
    private final int port = Ports.free();
    private Forked first;

    @BeforeEach
    void start() throws IOException {
        Files.writeString(folder.resolve("nginx.conf"), CONFIGURATION.formatted(port));
        first = new Command(Programs.need("nginx"), "-p", folder.toString(), "-c", "nginx.conf", "-e", "stderr")
                .start();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> folder.resolve("nginx.pid").toFile().length() > 0);
    }

    @AfterEach
    void stop() throws IOException {
        if (first != null) {
            first.close();
            server().ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    @Tag("release")
    void aShippedPlanPassesAcrossAKillAndItsCountsAreThoseOfTheServer() throws IOException {
        faults("2s", "1s");

        Finished run = run("-Jduration=8", "-Jshape=rate", "-Jrate=200", "--limit", "faults.recovery < 5s")
                .run()
                .assertExit(0);

        JsonNode fault = run.summary().at("/faults/0");
        long successes = run.summary().at("/total/ok/count").asLong();
        List<String> served = Files.readAllLines(folder.resolve("seen.log"));
        assertThat(Set.copyOf(served)).as("two processes, and only 200s").hasSize(2);
        // The kill may come between a reply and its line.
        assertThat((long) served.size()).isBetween(successes - 1, successes);
        assertThat(fault.path("errors").asLong()).isGreaterThan(100).isEqualTo(1600 - successes);
        assertThat(run.console()).contains("heal: " + START).doesNotContain("seems to read");
        assertThat(run.results().resolve("faults.log")).content().contains("left something running", "nginx/");
        assertThat(server()).isPresent();

        Product.proofload("report", run.results().toString()).run().assertExit(0);
    }

    @Test
    void anInterruptedRunHealsItsFaultAndLeavesTheServerRunning() throws IOException {
        faults("0s", "1h");
        try (Forked run = run("-Jduration=600", "-Jshape=rate", "-Jrate=20")
                .interruptible()
                .start()) {
            await().atMost(Duration.ofMinutes(2)).until(() -> server().isEmpty());

            run.signal("INT");

            assertThat(run.finish().summary().path("verdict").asText()).isNotEqualTo("pass");
        }
        await().atMost(Duration.ofMinutes(1)).until(() -> server().isPresent());
    }

    @Test
    void aFaultIsHealedWhenJMeterItselfIsKilled() throws IOException {
        Files.writeString(
                folder.resolve("faults.yaml"),
                "- at: 0s\n  for: 1h\n  run: kill -9 $(cat nginx.pid) $PPID\n  heal: " + START);
        long before = server().orElseThrow().pid();

        Finished run = run("-Jduration=600", "-Jshape=rate", "-Jrate=20").run();

        assertThat(run.results().resolve("summary.json")).doesNotExist();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> server().filter(again -> again.pid() != before).isPresent());
    }

    @Test
    @Tag("release")
    void aServerStartedByAHealThatIsStillGoingOutlivesTheSignal() throws IOException {
        Files.writeString(
                folder.resolve("faults.yaml"),
                "- at: 0s\n  run: kill -9 $(cat nginx.pid)\n  heal: sleep 0.2; " + START
                        + " sleep 1; touch healing; sleep 3");
        try (Forked run = run("-Jduration=600", "-Jshape=rate", "-Jrate=20").start()) {
            await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(folder.resolve("healing")));

            run.signal("TERM");

            assertThat(run.finish().console()).doesNotContain("fault-command-failed");
        }
        assertThat(server()).isPresent();
    }

    @Test
    @Tag("release")
    void plainJMeterTakesAFaultsFileBesideAPlanOfItsOwnElements() throws IOException {
        faults("0s", "1h");

        Finished run = Product.jmeter(
                        "-n",
                        "-t",
                        StockPlan.with(StockPlan.element("ConstantTimer", "ConstantTimer.delay", "500"))
                                .toString())
                .parameters(Map.of(
                        "url", "http://127.0.0.1:" + port + "/", "faultsFile", "faults.yaml", "pidFile", "nginx.pid"))
                .in(folder)
                .run();

        assertThat(run.summary().at("/faults/0/errors").asInt())
                .isPositive()
                .isEqualTo(run.summary().at("/total/errors").asInt());
        await().atMost(Duration.ofMinutes(1)).until(() -> server().isPresent());
    }

    private void faults(String at, String length) throws IOException {
        Files.writeString(folder.resolve("faults.yaml"), """
                faults:
                  - name: kill nginx
                    at: %s
                    for: %s
                    run: kill -9 $(cat ${pidFile})
                    heal: %s
                """.formatted(at, length, START));
    }

    private Command run(String... more) {
        return Product.proofload(
                        "run",
                        "http-ramp",
                        "--faults",
                        "faults.yaml",
                        "-Jurl=http://127.0.0.1:" + port + "/",
                        "-JpidFile=nginx.pid",
                        "-JthreadCount=4",
                        "-Jproofload.smoke=true")
                .with(more)
                .env("PATH", Path.of(Programs.need("nginx")).getParent() + File.pathSeparator + System.getenv("PATH"))
                .in(folder);
    }

    private Optional<ProcessHandle> server() throws IOException {
        String pid = Files.readString(folder.resolve("nginx.pid")).strip();
        return pid.isEmpty()
                ? Optional.empty()
                : ProcessHandle.of(Long.parseLong(pid)).filter(Forked::isRunning);
    }
}
