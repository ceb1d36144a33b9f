package dev.proofload.system.harness;

import dev.proofload.process.Home;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that tests need. scripts/test lists and installs them. */
public final class Programs {
    private Programs() {}

    /** The program's path. Without it the calling test is skipped, except in CI, where it fails. */
    public static String need(String program) {
        Stream<Path> path =
                Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of);
        // Debian keeps PostgreSQL's server programs and its daemons off a user's PATH.
        Stream<Path> debian = Stream.concat(
                Home.filesIn(Path.of("/usr/lib/postgresql"), "").stream().map(version -> version.resolve("bin")),
                Stream.of(Path.of("/usr/sbin")));
        return Stream.concat(path, debian)
                .map(folder -> folder.resolve(program))
                .filter(Files::isExecutable)
                .findFirst()
                .map(Path::toString)
                .orElseGet(() -> missing(program));
    }

    /** Skips the calling test for want of something, except in CI, where it fails. */
    public static <T> T missing(String what) {
        String message = "needs " + what;
        if (!System.getenv().getOrDefault("CI", "").isEmpty()) {
            throw new AssertionError("This test " + message + ", and nothing may be skipped in CI");
        }
        return Assumptions.abort(message);
    }
}
