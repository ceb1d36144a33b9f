package dev.proofload.system.harness;

import dev.proofload.process.Home;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** Where the built product is, and its two launchers. */
public final class Product {
    public static final Path CHECKOUT = Path.of(System.getProperty("proofload.checkout", "../.."))
            .toAbsolutePath()
            .normalize();
    public static final Home HOME = new Home(
            CHECKOUT.resolve("testplans/target/proofload"), CHECKOUT.resolve("testplans/target/proofload/plans"));

    private Product() {}

    /** {@code proofload} with these arguments, not yet started. */
    public static Command proofload(String... arguments) {
        return new Command(HOME.root().resolve("bin/proofload").toString()).with(arguments);
    }

    /** Plain {@code jmeter} with these arguments, not yet started. */
    public static Command jmeter(String... arguments) {
        return new Command(HOME.root().resolve("bin/jmeter").toString()).with(arguments);
    }

    /** The file of a shipped plan. */
    public static Path plan(String name) {
        return HOME.plans().resolve(name + ".jmx");
    }

    /** Copies the home into the folder without anything of Proofload's, as a user's own JMeter. */
    public static Path stockJMeter(Path folder) throws IOException {
        Set<String> ours =
                Set.of("cache", "demos", "plans", "proofload", "proofload-plugin.jar", "jmeter-prometheus-plugin.jar");
        FileUtils.copyDirectory(HOME.root().toFile(), folder.toFile(), file -> !ours.contains(file.getName()));
        return folder;
    }

    /** A new folder under target/, which stays for a look after a failure. */
    public static Path scratch(String prefix) {
        try {
            Path base = Files.createDirectories(CHECKOUT.resolve("testbed/system-tests/target/scratch"));
            return Files.createTempDirectory(base, prefix + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
