package dev.proofload.system.harness;

import static org.awaitility.Awaitility.await;

import dev.proofload.process.Child;
import dev.proofload.process.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** An X display without a screen, for tests of the GUI. It ends with the JVM at the latest. */
public final class Display implements AutoCloseable {
    private final Child server;
    private final String name;

    /** Starts it, or skips the test when Xvfb is not installed. */
    public Display() {
        Path log = Product.scratch("xvfb").resolve("xvfb.log");
        // With -displayfd, Xvfb picks a free number and prints it when it is ready.
        List<String> command = List.of(
                Programs.need("Xvfb"),
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "1400x900x24");
        server = Server.start(command, Map.of(), Product.scratch("xvfb-work"), log);
        name = ":"
                + await().atMost(Duration.ofMinutes(1))
                        .until(
                                () -> Files.readAllLines(log).stream()
                                        .filter(line -> line.matches("\\d+"))
                                        .findFirst()
                                        .orElse(null),
                                Objects::nonNull);
    }

    /** The value for DISPLAY. */
    public String name() {
        return name;
    }

    public Finished xdotool(String... arguments) {
        return new Command(Programs.need("xdotool"))
                .with(arguments)
                .env("DISPLAY", name)
                .run();
    }

    @Override
    public void close() {
        server.close();
    }
}
