package dev.proofload.fork;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JMeter on disk, ours or the user's. Nothing here writes to it. */
public record JMeterInstall(Path root) {
    private static final Pattern PROPERTY_LINE = Pattern.compile("(?m)^#? ?([A-Za-z][\\w.-]*) ?=");
    private static final Pattern TOO_OLD = Pattern.compile("([0-4]\\.|5\\.[0-5]\\b).*");

    public JMeterInstall {
        root = root.toAbsolutePath().normalize();
    }

    /** A folder that the user named, which must hold a JMeter that the plugin works in. */
    public static JMeterInstall checked(Path folder) {
        JMeterInstall install = new JMeterInstall(folder);
        List<Path> cores = install.cores();
        if (cores.isEmpty() || !Files.isRegularFile(install.root.resolve("bin/jmeter.properties"))) {
            throw new BadInputException(install.root + " is not a JMeter home: expected bin/jmeter.properties and"
                    + " lib/ext/ApacheJMeter_core.jar in it. Name the folder that holds bin and lib.");
        }
        String version = versionOf(cores.get(0));
        if (TOO_OLD.matcher(version).matches()) {
            throw new BadInputException(install.root + " holds JMeter " + version + "; Proofload needs 5.6 or later.");
        }
        return install;
    }

    /** Proofload's and this JMeter's, which engines must share with their controller to read its plan. */
    public String versions() {
        return "Proofload " + CurrentRun.version() + " on JMeter " + versionOf(cores().get(0));
    }

    public Path extensions() {
        return root.resolve("lib/ext");
    }

    /** Copies of the plugin, of any version, that were installed here. */
    public List<Path> installedPlugins() {
        return Home.filesIn(extensions(), ".jar").stream()
                .filter(jar -> jar.getFileName().toString().startsWith("proofload-plugin"))
                .toList();
    }

    public boolean hasPrometheusPlugin() {
        return Home.filesIn(extensions(), ".jar").stream()
                .anyMatch(jar -> jar.getFileName().toString().startsWith("jmeter-prometheus-plugin"));
    }

    /** In the order in which JMeter's launcher loads them. */
    List<Path> jars() {
        List<Path> plugins = installedPlugins();
        return Stream.of("bin", "lib", "lib/ext", "lib/junit")
                .flatMap(folder -> Home.filesIn(root.resolve(folder), ".jar").stream())
                .filter(jar -> !plugins.contains(jar))
                .toList();
    }

    /** The properties that JMeter starts with: jmeter.properties, overridden by user.properties. */
    public Properties properties() {
        Properties properties = new Properties();
        load(root.resolve("bin/jmeter.properties"), properties);
        loadNamedBy("user.properties", properties, properties);
        return properties;
    }

    /** Loads the file that a property names. Like JMeter, it looks in the working folder and then in bin. */
    void loadNamedBy(String property, Properties settings, Properties into) {
        String name = settings.getProperty(property, "");
        Stream.of(Path.of(name), root.resolve("bin").resolve(name))
                .filter(Files::isRegularFile)
                .findFirst()
                .ifPresent(file -> load(file, into));
    }

    /** The names in JMeter's properties files, where each one that it reads is at least a comment. */
    public Set<String> propertyNames() {
        Set<String> names = new HashSet<>();
        for (Path file : Home.filesIn(root.resolve("bin"), ".properties")) {
            try {
                PROPERTY_LINE
                        .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                        .results()
                        .forEach(line -> names.add(line.group(1)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return names;
    }

    private List<Path> cores() {
        return Home.filesIn(extensions(), ".jar").stream()
                .filter(jar -> jar.getFileName().toString().startsWith("ApacheJMeter_core"))
                .toList();
    }

    private static void load(Path file, Properties into) {
        try (InputStream in = Files.newInputStream(file)) {
            into.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String versionOf(Path jar) {
        try (JarFile file = new JarFile(jar.toFile())) {
            Manifest manifest = file.getManifest();
            return manifest == null
                    ? ""
                    : String.valueOf(manifest.getMainAttributes().getValue("Implementation-Version"));
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + jar + ": " + e.getMessage(), e);
        }
    }
}
