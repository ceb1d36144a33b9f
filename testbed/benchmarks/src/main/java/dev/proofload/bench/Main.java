package dev.proofload.bench;

import dev.proofload.bench.atomicity.AtomicityBenchmark;
import dev.proofload.bench.grpc.GrpcBenchmark;
import dev.proofload.bench.http.HttpBenchmark;
import dev.proofload.bench.invariants.InvariantsBenchmark;
import dev.proofload.bench.listener.ListenerBenchmark;
import dev.proofload.bench.load.LoadBenchmark;
import dev.proofload.bench.mqtt.MqttBenchmark;
import dev.proofload.bench.report.ReportBenchmark;
import dev.proofload.bench.report.ReportGrowthBenchmark;
import dev.proofload.bench.startup.StartUpBenchmark;
import dev.proofload.bench.vaadin.VaadinBenchmark;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Runs the benchmarks named, or all, and prints their figures last. */
public final class Main {
    static final Path PAGE = Product.CHECKOUT.resolve("docs/reference/performance.md");
    static final Map<String, Benchmark> ALL = new TreeMap<>(Map.ofEntries(
            Map.entry("atomicity", new AtomicityBenchmark()),
            Map.entry("grpc", new GrpcBenchmark()),
            Map.entry("http", new HttpBenchmark()),
            Map.entry("invariants", new InvariantsBenchmark()),
            Map.entry("listener", new ListenerBenchmark()),
            Map.entry("load", new LoadBenchmark()),
            Map.entry("mqtt", new MqttBenchmark()),
            Map.entry("report", new ReportBenchmark()),
            Map.entry("report-growth", new ReportGrowthBenchmark()),
            Map.entry("start-up", new StartUpBenchmark()),
            Map.entry("vaadin", new VaadinBenchmark())));

    private static final String USAGE = """
            Usage: scripts/bench [--short | --update-docs] [NAME...]

            Runs these benchmarks, or all: %s.
              --short        a tenth of each size and time, only to show that they run
              --update-docs  also writes their tables into docs/reference/performance.md

            Exit status: 0 all goals met, 1 one missed or failed, 2 could not run, 3 one too noisy to tell.
            """;

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> names = new ArrayList<>(List.of(arguments));
        boolean shortForm = names.remove("--short");
        boolean updateDocs = names.remove("--update-docs");
        if (!ALL.keySet().containsAll(names) || (shortForm && updateDocs)) {
            boolean asked = names.contains("--help") || names.contains("-h");
            (asked ? System.out : System.err).print(USAGE.formatted(String.join(", ", ALL.keySet())));
            System.exit(asked ? 0 : 2);
        }
        System.setProperty(Scale.SHORT, String.valueOf(shortForm));
        StringBuilder tables = new StringBuilder(shortForm ? "\nThe short form's figures mean nothing.\n" : "");
        List<Result> results = new ArrayList<>();
        for (String name : names.isEmpty() ? ALL.keySet() : names) {
            long start = System.nanoTime();
            List<Figure> figures = Runner.run(Objects.requireNonNull(ALL.get(name)), ProcessBuilder.Redirect.INHERIT);
            long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
            figures.forEach(figure -> results.add(figure.result()));
            String table = FigureTable.of(figures);
            tables.append("\n" + name + ", in " + seconds + " s\n\n" + table);
            if (updateDocs) {
                Files.writeString(PAGE, FigureTable.putInto(Files.readString(PAGE), name, table));
            }
        }
        System.out.print(tables);
        results.removeIf(result -> shortForm && result != Result.FAILED);
        System.exit(Result.exitStatus(results));
    }
}
