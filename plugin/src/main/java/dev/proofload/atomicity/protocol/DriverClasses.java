package dev.proofload.atomicity.protocol;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.time.Duration;
import java.util.jar.JarEntry;
import org.apache.commons.lang3.StringUtils;

/** Loads a JDBC driver's classes, which is all that can be done for its first connection without a database. */
final class DriverClasses {
    /** Some drivers bring thousands. */
    private static final Duration LONGEST = Duration.ofSeconds(2);

    private DriverClasses() {}

    /** Loads and verifies those of this class's jar and vendor, such as org.postgresql, and runs none of their code. */
    static void load(Class<?> driver) throws IOException {
        String path = driver.getName().replace('.', '/') + ".class";
        URL own = driver.getResource("/" + path);
        if (own == null || !(own.openConnection() instanceof JarURLConnection jar)) {
            return;
        }
        String vendor = path.substring(0, StringUtils.ordinalIndexOf(path, "/", 2) + 1);
        long deadline = System.nanoTime() + LONGEST.toNanos();
        jar.getJarFile().stream()
                .map(JarEntry::getName)
                .filter(name -> name.startsWith(vendor) && name.endsWith(".class"))
                .takeWhile(name -> System.nanoTime() - deadline < 0)
                .forEach(
                        name -> link(StringUtils.removeEnd(name, ".class").replace('/', '.'), driver.getClassLoader()));
    }

    private static void link(String name, ClassLoader loader) {
        try {
            var unused = Class.forName(name, false, loader).getDeclaredConstructors();
        } catch (ClassNotFoundException | LinkageError optional) {
            // It is for a library or a system that is not here.
        }
    }
}
