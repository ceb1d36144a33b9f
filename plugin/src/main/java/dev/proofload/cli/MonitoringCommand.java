package dev.proofload.cli;

import dev.proofload.cli.monitoring.MonitoringStack;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.process.Child;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "monitoring",
        description =
                "Starts Prometheus, node_exporter and Grafana, as far as they are installed, on loopback until Ctrl-C.")
final class MonitoringCommand implements Callable<Integer> {
    @Option(
            names = "--run",
            paramLabel = "HOST:PORT",
            description = "A run or an engine to scrape. By default 127.0.0.1:9270.")
    List<String> runs = new ArrayList<>();

    @Option(
            names = "--target",
            paramLabel = "URL",
            description = "A further endpoint to scrape, such as your system's.")
    List<String> targets = new ArrayList<>();

    @Option(names = "--port", paramLabel = "N", description = "Prometheus's port. By default 9090, or else a free one.")
    String port = "";

    @Option(
            names = "--grafana-port",
            paramLabel = "N",
            description = "Grafana's port. By default 3000, or else a free one.")
    String grafanaPort = "";

    @Override
    public Integer call() throws IOException {
        List<URI> runUrls = (runs.isEmpty() ? List.of("127.0.0.1:" + MonitorFields.USUAL_PORT) : runs)
                .stream().map(MonitoringCommand::runUrl).toList();
        List<URI> others = new ArrayList<>(targets.stream().map(Fetcher::url).toList());
        int prometheusPort = choose("--port", port, 9090);
        int dashboardsPort = choose("--grafana-port", grafanaPort, 3000);
        Path configuration = Home.current().root().resolve("grafana-dashboards");
        String compose = "docker compose -f "
                + RepeatCommand.quote(configuration.resolve("compose.yml").toString()) + " up";
        if (MonitoringStack.find("prometheus").isEmpty()) {
            throw new BadInputException("Prometheus is not on the PATH. Install it (apt-get install prometheus, or"
                    + " https://prometheus.io/download), or start it and Grafana in containers:\n  " + compose);
        }
        Path data = PlanRunner.DEFAULT_RESULTS.resolve("monitoring").toAbsolutePath();
        try (MonitoringStack stack = new MonitoringStack(configuration, data)) {
            Optional<URI> node = stack.startNodeExporter();
            System.out.println(
                    node.map(url -> "node_exporter: " + url)
                            .orElse(
                                    "node_exporter is not installed. For this machine's resources: apt-get install prometheus-node-exporter"));
            node.ifPresent(others::add);
            URI prometheus = stack.startPrometheus(prometheusPort, runUrls, others);
            System.out.println("Prometheus: " + prometheus + ", scraping " + runUrls);
            System.out.println(stack.startGrafana(dashboardsPort, prometheus)
                    .map(url -> "Grafana: " + url.resolve("/dashboards"))
                    .orElse("Grafana is not installed. Get it from https://grafana.com/grafana/download and start this"
                            + " again, or use containers:\n  " + compose));
            System.out.println("Ready. Data and logs are in " + data + ". Ctrl-C stops it all.");
            String ended = stack.awaitFirstToEnd();
            if (Child.isShuttingDown()) {
                return 0;
            }
            throw new BadInputException(ended + " has stopped. Its log is in " + data + ".");
        }
    }

    private static URI runUrl(String address) {
        if (!address.matches("[^/@\\s]+:\\d{1,5}")) {
            throw Parsers.unexpected(address, "HOST:PORT").at("--run");
        }
        return Fetcher.url("http://" + address + "/metrics");
    }

    private static int choose(String option, String given, int usual) {
        if (given.isEmpty()) {
            return Ports.isFree(usual) ? usual : Ports.free();
        }
        int port = Parsers.integer(1, 65_535).apply(given);
        if (!Ports.isFree(port)) {
            throw new BadInputException("Port " + port + " is in use. Choose another for " + option + ".");
        }
        return port;
    }
}
