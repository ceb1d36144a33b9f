package dev.proofload.system.harness;

import dev.proofload.process.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a JDK by its version: this one, one that a variable such as JAVA_HOME_25 names, or one beside this one. */
public final class Jdks {
    private static final Path CURRENT = Path.of(System.getProperty("java.home"));

    private Jdks() {}

    public static Path atLeast(int version) throws IOException {
        return find(found -> found >= version, version + " or later");
    }

    /** The other end of what we support: 25 or later when the tests run on 17, and otherwise 17. */
    public static Path second() throws IOException {
        return Runtime.version().feature() == 17 ? atLeast(25) : find(found -> found == 17, "17");
    }

    /** What this JDK's jcmd prints about a running JVM. */
    public static String jcmd(long pid, String command) {
        return new Command(CURRENT.resolve("bin/jcmd").toString(), "" + pid, command)
                .run()
                .assertExit(0)
                .console();
    }

    private static Path find(IntPredicate wanted, String what) throws IOException {
        Stream<Path> named = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("JAVA_HOME_"))
                .map(variable -> Path.of(variable.getValue()));
        List<Path> homes = Stream.of(Stream.of(CURRENT), named, Home.filesIn(CURRENT.getParent(), "").stream())
                .flatMap(some -> some)
                .toList();
        for (Path home : homes) {
            Path release = home.resolve("release");
            Matcher found = Pattern.compile("JAVA_VERSION=\"(\\d+)")
                    .matcher(Files.exists(release) ? Files.readString(release) : "");
            if (found.find() && wanted.test(Integer.parseInt(found.group(1)))) {
                return home;
            }
        }
        return Programs.missing(
                "Java " + what + ", beside " + CURRENT + " or named by a variable such as JAVA_HOME_25");
    }
}
