package dev.proofload.system.vaadin;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A build of {@code testbed/gallery}. One that is missing or older than its sources is made on first use. */
public enum GalleryBuild {
    VAADIN_24("vaadin-24", 17),
    /** Needs a second JDK, so tests that use it are tagged "release". */
    VAADIN_25("vaadin-25", 21),
    /** The same holds for this one, whose grid words its scripts differently. */
    VAADIN_25_3("vaadin-25.3", 21),
    /** Vaadin 24 in development mode. */
    DEVELOPMENT("development", 17);

    private static final Path MODULE = Product.CHECKOUT.resolve("testbed/gallery");
    private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

    private final String profile;
    private final int oldestJava;

    GalleryBuild(String profile, int oldestJava) {
        this.profile = profile;
        this.oldestJava = oldestJava;
    }

    /** The command that starts it. */
    synchronized Command command() {
        Path jar = MODULE.resolve("target/" + profile + "/gallery.jar");
        Path jdk = jdk();
        if (jar.toFile().lastModified() < lastChange()) {
            new Command(Programs.need("mvn"), "-B", "-q", "-P" + profile, "package")
                    .env("JAVA_HOME", jdk.toString())
                    .in(MODULE)
                    .within(Duration.ofMinutes(15))
                    .run()
                    .assertExit(0);
        }
        String java = jdk.resolve("bin/java").toString();
        Command start = new Command(java, "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar");
        if (this != DEVELOPMENT) {
            return start.with(jar.toString());
        }
        // Development mode cannot read jars within a jar.
        Path project = project();
        new Command(java, "-Djarmode=tools", "-jar", jar.toString(), "extract")
                .in(project)
                .run()
                .assertExit(0);
        return start.with("gallery/gallery.jar").in(project);
    }

    /** Development mode starts only in what looks like a project, and writes there. */
    private static Path project() {
        try {
            Path folder = Product.scratch("gallery");
            Files.copy(MODULE.resolve("pom.xml"), folder.resolve("pom.xml"));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The tests' own JDK if it will do, or else one installed beside it. */
    private Path jdk() {
        Path own = Path.of(System.getProperty("java.home"));
        return Stream.of(List.of(own), Home.filesIn(own.getParent(), ""), Home.filesIn(Path.of("/usr/lib/jvm"), ""))
                .flatMap(List::stream)
                .filter(home -> Files.isExecutable(home.resolve("bin/javac")) && versionOf(home) >= oldestJava)
                .findFirst()
                .orElseGet(() ->
                        Programs.missing("a JDK " + oldestJava + " or later, beside this one or in /usr/lib/jvm"));
    }

    private static int versionOf(Path jdk) {
        try {
            Matcher version = VERSION.matcher(Files.readString(jdk.resolve("release")));
            return version.find() ? Integer.parseInt(version.group(1)) : 0;
        } catch (IOException noReleaseFile) {
            return 0;
        }
    }

    private static long lastChange() {
        try (Stream<Path> sources = Files.walk(MODULE.resolve("src"))) {
            return Stream.concat(sources, Stream.of(MODULE.resolve("pom.xml")))
                    .mapToLong(file -> file.toFile().lastModified())
                    .max()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
