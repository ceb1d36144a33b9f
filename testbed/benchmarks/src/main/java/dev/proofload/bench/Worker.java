package dev.proofload.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * {@code BENCHMARK_CLASS FROM UNTIL FOLDER}: the JVM in which those measurements run. It stores the figures of each as
 * soon as it has them, and ends at the first failure, which may have left users running.
 */
public final class Worker {
    private Worker() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Engine.boot();
        List<Measurement> all = Class.forName(arguments[0])
                .asSubclass(Benchmark.class)
                .getConstructor()
                .newInstance()
                .measurements();
        Path folder = Path.of(arguments[3]);
        for (int index = Integer.parseInt(arguments[1]); index < Integer.parseInt(arguments[2]); index++) {
            Measurement measurement = all.get(index);
            System.out.println("\n" + measurement.name());
            try {
                store(file(folder, index), measurement.figures().call());
            } catch (Exception | Error e) {
                System.err.print(ExceptionUtils.getStackTrace(e));
                String why = ExceptionUtils.getRootCauseMessage(e);
                store(file(folder, index), List.of(Figure.failed(measurement.name(), why)));
                System.exit(1);
            }
        }
        System.exit(0);
    }

    static Path file(Path folder, int index) {
        return folder.resolve(index + ".json");
    }

    static List<Figure> read(Path file) throws IOException {
        return List.of(new ObjectMapper().readValue(file.toFile(), Figure[].class));
    }

    private static void store(Path file, List<Figure> figures) throws IOException {
        Path draft = Files.write(file.resolveSibling("draft"), new ObjectMapper().writeValueAsBytes(figures));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
