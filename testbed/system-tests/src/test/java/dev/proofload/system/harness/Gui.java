package dev.proofload.system.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/** {@code proofload gui} with a plan open, on a display of its own. */
public final class Gui implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private final Display display = new Display();
    private final Path folder = Product.scratch("gui");
    private final Forked process;
    private int runs;

    public Gui(Command command) {
        process = command.env("DISPLAY", display.name())
                .env("JVM_ARGS", "-XX:TieredStopAtLevel=1 -Djava.util.prefs.userRoot=prefs")
                .in(folder)
                .start();
    }

    /** Clicks Start, and returns that run's summary. */
    public JsonNode run() {
        runs++;
        String window = await().atMost(TIMEOUT)
                .pollInterval(Duration.ofMillis(500))
                .failFast(() ->
                        assertThat(process.processes()).as(process.console()).anyMatch(ProcessHandle::isAlive))
                .until(() -> display.xdotool("search", "--name", "[.]jmx"), found -> found.exitStatus() == 0)
                .console()
                .strip();

        // Without a window manager keys may not arrive, so this clicks, again if JMeter was not ready for it.
        await().atMost(TIMEOUT)
                .pollDelay(Duration.ofSeconds(3))
                .pollInterval(Duration.ofSeconds(10))
                .until(() -> {
                    String log = Files.readString(folder.resolve("proofload-results/gui.log"));
                    boolean started = StringUtils.countMatches(log, "Running the test") == runs;
                    if (!started) {
                        display.xdotool("mousemove", "--window", window, "311", "37", "click", "1");
                    }
                    return started;
                });
        await().atMost(TIMEOUT).until(() -> StringUtils.countMatches(process.console(), "Report: ") == runs);
        return new Finished(0, process.console(), folder).summary();
    }

    /** The JVM that shows the window. */
    public long pid() {
        return process.processes().get(1).pid();
    }

    @Override
    public void close() {
        process.close();
        display.close();
    }
}
