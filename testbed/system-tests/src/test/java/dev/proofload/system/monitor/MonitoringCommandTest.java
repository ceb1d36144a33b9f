package dev.proofload.system.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MonitoringCommandTest {
    @Test
    void itStartsGrafanaWithOurProvisioningAndStopsEverythingOnASignal() throws IOException {
        Path folder = Product.scratch("grafana");
        // Stands in for Grafana: it notes how it was started, and node_exporter answers its health check.
        Path grafana = Files.writeString(
                folder.resolve("grafana"),
                "#!/bin/sh\n(echo \"$@\"; env) > \"$0.txt\"\nexec " + Programs.need("prometheus-node-exporter")
                        + " --web.listen-address=$GF_SERVER_HTTP_ADDR:$GF_SERVER_HTTP_PORT\n");
        Files.setPosixFilePermissions(grafana, PosixFilePermissions.fromString("rwx------"));

        try (Monitoring monitoring = new Monitoring(Map.of("PATH", folder + ":" + System.getenv("PATH")))) {
            List<ProcessHandle> processes = monitoring.command.processes();
            assertThat(monitoring.command.console()).contains("Grafana: http://127.0.0.1:");
            assertThat(folder.resolve("grafana.txt"))
                    .content()
                    .startsWith("server --homepath")
                    .contains(
                            "GF_SERVER_HTTP_ADDR=127.0.0.1",
                            "PROMETHEUS_URL=" + monitoring.prometheus,
                            "GF_PATHS_PROVISIONING=" + Dashboards.FOLDER.resolve("provisioning"));

            monitoring.command.signal("TERM");
            await().atMost(Duration.ofMinutes(1)).until(() -> processes.stream().noneMatch(Forked::isRunning));
        }
    }

    @Test
    void withoutPrometheusItSaysHowToGetIt() throws IOException {
        Path path = Product.scratch("path");
        for (String program : List.of("dirname", "readlink")) {
            Files.createSymbolicLink(path.resolve(program), Path.of(Programs.need(program)));
        }

        assertThat(Product.proofload("monitoring", "--run", "127.0.0.1:" + Ports.free())
                        .env("PATH", path.toString())
                        .run()
                        .assertExit(2)
                        .console())
                .contains("apt-get install prometheus", "compose.yml");
    }
}
