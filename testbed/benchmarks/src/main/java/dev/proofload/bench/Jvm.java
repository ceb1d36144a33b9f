package dev.proofload.bench;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Forks classes of the benchmarks. */
public final class Jvm {
    private Jvm() {}

    public static Path current() {
        return Path.of(System.getProperty("java.home"));
    }

    public static List<String> command(Path javaHome, List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                "-Djava.awt.headless=true",
                ProcessCpu.STEADY_COMPILERS,
                "-XX:+ExitOnOutOfMemoryError",
                "-D" + Scale.SHORT + "=" + Boolean.getBoolean(Scale.SHORT),
                "-Dproofload.checkout=" + Product.CHECKOUT,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return command;
    }

    public static Command fork(Path javaHome, List<String> options, Class<?> main, String... arguments) {
        return new Command(command(javaHome, options, main, arguments).toArray(String[]::new));
    }
}
