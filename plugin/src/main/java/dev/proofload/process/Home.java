package dev.proofload.process;

import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The assembled JMeter home that holds the plugin and the demos.
 *
 * @param plans the folder of the shipped plans; in a checkout this is their source, not the home's copy
 */
public record Home(Path root, Path plans) {
    public Home {
        root = root.toAbsolutePath().normalize();
        plans = plans.toAbsolutePath().normalize();
    }

    /** The home that the launcher named. */
    public static Home current() {
        String root = System.getProperty("proofload.home");
        if (root == null) {
            throw new BadInputException("The system property proofload.home is not set. Start with bin/proofload.");
        }
        return new Home(Path.of(root), Path.of(System.getProperty("proofload.plans", root + "/plans")));
    }

    public Path pluginJar() {
        return root.resolve("lib/ext/proofload-plugin.jar");
    }

    public Path prometheusPluginJar() {
        return root.resolve("lib/ext/jmeter-prometheus-plugin.jar");
    }

    public Path demos() {
        return root.resolve("demos");
    }

    public Path javaOptions() {
        return root.resolve("bin/java.options");
    }

    /** The java program that runs this JVM, so that every child runs on the same version. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** A folder's files with this ending, by name; none when there is no such folder. */
    public static List<Path> filesIn(Path folder, String ending) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
