package dev.proofload.cli.monitoring;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.process.Child;
import dev.proofload.process.Ports;
import dev.proofload.process.Server;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** The monitoring programs that are installed, started on loopback with our configuration. For one thread. */
public final class MonitoringStack implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Path configuration;
    private final Path data;
    private final Map<String, Child> running = new LinkedHashMap<>();

    public MonitoringStack(Path configuration, Path data) throws IOException {
        this.configuration = configuration;
        this.data = Files.createDirectories(data);
    }

    /** The first of these programs that is on the PATH, or where Debian keeps daemons. */
    public static Optional<Path> find(String... names) {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(names)
                .flatMap(name ->
                        Stream.of(StringUtils.split(path, File.pathSeparator)).map(folder -> Path.of(folder, name)))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(Path::toAbsolutePath)
                .findFirst();
    }

    /** Its metrics URL, if it is installed. */
    public Optional<URI> startNodeExporter() throws IOException {
        Optional<Path> program = find("prometheus-node-exporter", "node_exporter");
        if (program.isEmpty()) {
            return Optional.empty();
        }
        URI url = url(Ports.free());
        List<String> command = new ArrayList<>(List.of(
                program.get().toString(),
                "--web.listen-address=" + url.getAuthority(),
                "--collector.disable-defaults"));
        Stream.of("cpu", "meminfo", "diskstats", "netdev", "loadavg")
                .forEach(collector -> command.add("--collector." + collector));
        start("node_exporter", command, Map.of(), url.resolve("/metrics"));
        return Optional.of(url.resolve("/metrics"));
    }

    public URI startPrometheus(int port, List<URI> runs, List<URI> others) throws IOException {
        Path settings = data.resolve("configuration");
        FileUtils.copyDirectory(configuration.resolve("prometheus").toFile(), settings.toFile());
        // JSON is YAML too.
        new ObjectMapper()
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        settings.resolve("targets.yml").toFile(),
                        Stream.concat(
                                        runs.stream().map(url -> group(url, "proofload")),
                                        others.stream().map(url -> group(url, "target")))
                                .toList());
        URI url = url(port);
        List<String> command = List.of(
                find("prometheus").orElseThrow().toString(),
                "--config.file=" + settings.resolve("prometheus.yml"),
                "--storage.tsdb.path=" + data.resolve("prometheus"),
                "--web.listen-address=" + url.getAuthority());
        start("Prometheus", command, Map.of(), url.resolve("/-/ready"));
        return url;
    }

    /** Its URL, if it is installed. */
    public Optional<URI> startGrafana(int port, URI prometheus) throws IOException {
        Optional<Path> found = find("grafana", "grafana-server");
        if (found.isEmpty()) {
            return Optional.empty();
        }
        List<String> command = new ArrayList<>(List.of(found.get().toString()));
        if (found.get().endsWith("grafana")) {
            command.add("server");
        }
        command.addAll(List.of(
                "--homepath",
                grafanaHome(found.get()).toString(),
                "--config",
                configuration.resolve("grafana.ini").toString()));
        Path own = data.resolve("grafana");
        Map<String, String> environment = Map.of(
                "GF_SERVER_HTTP_ADDR", HOST,
                "GF_SERVER_HTTP_PORT", String.valueOf(port),
                "GF_PATHS_DATA", own.toString(),
                "GF_PATHS_LOGS", own.resolve("log").toString(),
                "GF_PATHS_PLUGINS", own.resolve("plugins").toString(),
                "GF_PATHS_PROVISIONING", configuration.resolve("provisioning").toString(),
                "PROMETHEUS_URL", prometheus.toString(),
                "DASHBOARDS_FOLDER", configuration.toString());
        start("Grafana", command, environment, url(port).resolve("/api/health"));
        return Optional.of(url(port));
    }

    /** Its name. */
    public String awaitFirstToEnd() {
        while (true) {
            for (Map.Entry<String, Child> program : running.entrySet()) {
                if (program.getValue().endsWithin(Duration.ofMillis(500))) {
                    return program.getKey();
                }
            }
        }
    }

    @Override
    public void close() {
        running.values().forEach(Child::close);
    }

    private void start(String name, List<String> command, Map<String, String> environment, URI ready)
            throws IOException {
        Path log = data.resolve(name.toLowerCase(Locale.ROOT) + ".log");
        Child child = Server.start(command, environment, Files.createTempDirectory("proofload-monitoring-"), log);
        running.put(name, child);
        Server.awaitReady(child, name, ready, log);
    }

    /** An unpacked archive is its own home; packages keep it under share. */
    private static Path grafanaHome(Path program) throws IOException {
        Path prefix = program.toRealPath().resolve("../..").normalize();
        return Files.exists(prefix.resolve("conf/defaults.ini")) ? prefix : prefix.resolve("share/grafana");
    }

    private static Map<String, Object> group(URI url, String job) {
        return Map.of(
                "targets", List.of(url.getAuthority()),
                "labels",
                        Map.of(
                                "job",
                                job,
                                "__scheme__",
                                url.getScheme(),
                                "__metrics_path__",
                                StringUtils.defaultIfEmpty(url.getPath(), "/metrics")));
    }

    private static URI url(int port) {
        return URI.create("http://" + HOST + ":" + port);
    }
}
