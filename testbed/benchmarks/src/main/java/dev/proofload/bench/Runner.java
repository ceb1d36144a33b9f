package dev.proofload.bench;

import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs a benchmark's measurements in {@link Worker}s, so that one that throws, crashes or hangs loses no other. */
final class Runner {
    private final Benchmark benchmark;
    private final List<Measurement> measurements;
    private final ProcessBuilder.Redirect console;
    private final Path folder = Product.scratch("bench");
    private final List<Figure> figures = new ArrayList<>();

    /** Noted while the worker lives, since the servers of one that has crashed are no longer its descendants. */
    private final Set<ProcessHandle> started = new HashSet<>();

    private long deadline = System.nanoTime();
    private int next;

    private Runner(Benchmark benchmark, ProcessBuilder.Redirect console) {
        this.benchmark = benchmark;
        this.measurements = benchmark.measurements();
        this.console = console;
    }

    static List<Figure> run(Benchmark benchmark, ProcessBuilder.Redirect console)
            throws IOException, InterruptedException {
        Runner runner = new Runner(benchmark, console);
        while (runner.next < runner.measurements.size()) {
            runner.runWorker();
        }
        return runner.figures;
    }

    private void runWorker() throws IOException, InterruptedException {
        List<String> options = measurements.get(next).jvmOptions();
        int until = next;
        while (until < measurements.size()
                && measurements.get(until).jvmOptions().equals(options)) {
            until++;
        }
        List<String> command = Jvm.command(
                Jvm.current(),
                options,
                Worker.class,
                benchmark.getClass().getName(),
                "" + next,
                "" + until,
                "" + folder);
        Process worker = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(console)
                .start();
        try {
            boolean failed = false;
            while (next < until && !failed) {
                List<Figure> own = await(worker, next++);
                figures.addAll(own);
                failed = own.stream().anyMatch(figure -> figure.result() == Result.FAILED);
            }
        } finally {
            worker.descendants().forEach(started::add);
            worker.destroyForcibly().waitFor();
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private List<Figure> await(Process worker, int index) throws IOException, InterruptedException {
        Measurement measurement = measurements.get(index);
        Path file = Worker.file(folder, index);
        deadline += measurement.limit().toNanos();
        while (!Files.exists(file) && System.nanoTime() - deadline < 0 && !worker.waitFor(1, TimeUnit.SECONDS)) {
            worker.descendants().forEach(started::add);
        }
        if (Files.exists(file)) {
            return Worker.read(file);
        }
        String why = worker.isAlive() ? "It ran out of time" : "Its JVM ended with status " + worker.exitValue();
        return List.of(Figure.failed(measurement.name(), why));
    }
}
