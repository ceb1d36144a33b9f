package dev.proofload.bench;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Forks classes of the benchmarks. */
public final class Jvm {
    private Jvm() {}

    public static Path current() {
        return Path.of(System.getProperty("java.home"));
    }

    /** A JDK of at least this version: this one, or one that is installed beside it. */
    public static Path atLeast(int version) throws IOException {
        try (Stream<Path> beside = Files.list(Objects.requireNonNull(current().getParent()))) {
            for (Path home :
                    Stream.concat(Stream.of(current()), beside.sorted()).toList()) {
                Path release = home.resolve("release");
                Matcher found = Pattern.compile("JAVA_VERSION=\"(\\d+)")
                        .matcher(Files.exists(release) ? Files.readString(release) : "");
                if (found.find() && Integer.parseInt(found.group(1)) >= version) {
                    return home;
                }
            }
        }
        throw new IllegalStateException("This benchmark needs Java " + version + " or later; set JAVA_HOME to one.");
    }

    public static List<String> command(Path javaHome, List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                javaHome.resolve("bin/java").toString(),
                "-Djava.awt.headless=true",
                // Compiler threads that come and go would take their CPU time with them.
                "-XX:-UseDynamicNumberOfCompilerThreads",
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
