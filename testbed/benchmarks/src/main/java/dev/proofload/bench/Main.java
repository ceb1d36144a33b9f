package dev.proofload.bench;

import dev.proofload.bench.atomicity.AtomicityBenchmark;
import dev.proofload.bench.grpc.GrpcBenchmark;
import dev.proofload.bench.listener.ListenerBenchmark;
import dev.proofload.bench.load.LoadBenchmark;
import dev.proofload.bench.mqtt.MqttBenchmark;
import dev.proofload.bench.report.ReportBenchmark;
import dev.proofload.bench.startup.StartUpBenchmark;
import dev.proofload.bench.vaadin.VaadinBenchmark;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Runs the benchmarks named, or all, prints each figure beside its goal last, and exits 1 on a miss. */
public final class Main {
    private static final Map<String, Supplier<Benchmark>> ALL = new TreeMap<>(Map.ofEntries(
            Map.entry("atomicity", AtomicityBenchmark::new),
            Map.entry("grpc", GrpcBenchmark::new),
            Map.entry("listener", ListenerBenchmark::new),
            Map.entry("load", LoadBenchmark::new),
            Map.entry("mqtt", MqttBenchmark::new),
            Map.entry("report", ReportBenchmark::new),
            Map.entry("start-up", StartUpBenchmark::new),
            Map.entry("vaadin", VaadinBenchmark::new)));

    private Main() {}

    public static void main(String[] names) throws Exception {
        if (!ALL.keySet().containsAll(List.of(names))) {
            System.err.println("Usage: scripts/bench [NAME...], where a name is one of " + ALL.keySet());
            System.exit(List.of(names).contains("--help") ? 0 : 2);
        }
        List<String> lines = new ArrayList<>();
        boolean allMet = true;
        for (String name : names.length == 0 ? ALL.keySet() : List.of(names)) {
            File results = Product.scratch("bench-" + name).resolve("goals.txt").toFile();
            int status = new ProcessBuilder(
                            Jvm.command(Jvm.current(), List.of("-Xmx1g"), One.class, name, results.toString()))
                    .inheritIO()
                    .start()
                    .waitFor();
            allMet &= status == 0;
            List<String> own = results.exists() ? Files.readAllLines(results.toPath()) : List.of("FAILED  see above");
            own.forEach(line -> lines.add(StringUtils.rightPad(name, 11) + line));
        }
        System.out.println("\n" + String.join("\n", lines));
        System.exit(allMet ? 0 : 1);
    }

    /** One benchmark's JVM, so that no other's compiled code or garbage is in its figures. */
    public static final class One {
        private One() {}

        public static void main(String[] arguments) {
            try {
                Engine.boot();
                List<Goal> goals =
                        Objects.requireNonNull(ALL.get(arguments[0])).get().run();
                Files.write(
                        Path.of(arguments[1]), goals.stream().map(Goal::line).toList());
                System.exit(goals.stream().allMatch(Goal::isMet) ? 0 : 1);
            } catch (Exception | AssertionError e) {
                Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
                System.exit(1);
            }
        }
    }
}
