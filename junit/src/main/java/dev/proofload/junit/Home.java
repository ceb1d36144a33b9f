package dev.proofload.junit;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Proofload that runs the plans: the zip on the class path, unpacked once for this JVM. Thread-safe. */
final class Home {
    private static @Nullable Path unpacked;

    private Home() {}

    static synchronized Path find() throws IOException {
        if (unpacked == null) {
            unpacked = unpack("proofload-" + Home.class.getPackage().getImplementationVersion() + "/");
        }
        return unpacked;
    }

    private static Path unpack(String folderInZip) throws IOException {
        URL launcher = Home.class.getResource("/" + folderInZip + "bin/proofload");
        if (launcher == null || !(launcher.openConnection() instanceof JarURLConnection connection)) {
            throw new IllegalStateException(
                    "The class path lacks dev.proofload:proofload-testplans with the classifier"
                            + " home, on which proofload-junit depends. \"mvn install\" in Proofload's checkout installs both.");
        }
        Path home = Files.createTempDirectory("proofload-home-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(home)));
        connection.setUseCaches(false);
        try (JarFile zip = connection.getJarFile()) {
            for (JarEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory() && entry.getName().matches(".*?/(bin|lib|plans|demos)/.*")) {
                    Path file = home.resolve(entry.getName());
                    Files.createDirectories(file.getParent());
                    Files.copy(zip.getInputStream(entry), file);
                }
            }
        }
        // JMeter prints a stack trace without this empty folder.
        Files.createDirectories(home.resolve(folderInZip + "lib/junit"));
        return home.resolve(folderInZip);
    }

    private static void delete(Path home) {
        try (Stream<Path> files = Files.walk(home)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            System.err.println("Cannot delete " + home + ": " + e);
        }
    }
}
