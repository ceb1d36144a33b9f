package dev.proofload.system.harness;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A forked program that may still be running. Closing it kills whatever is left of it. */
public final class Forked implements AutoCloseable {
    private final Path consoleFile = Product.scratch("console").resolve("console.txt");
    private final Path folder;
    private final Duration deadline;
    private final Process process;

    Forked(ProcessBuilder builder, Duration deadline) {
        this.deadline = deadline;
        folder = builder.directory().toPath();
        try {
            process = builder.redirectErrorStream(true)
                    .redirectOutput(consoleFile.toFile())
                    .start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Standard output and error so far. */
    public String console() {
        try {
            return new String(Files.readAllBytes(consoleFile), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path consoleFile() {
        return consoleFile;
    }

    public void awaitConsole(String text) {
        await().atMost(deadline).until(() -> !process.isAlive() || console().contains(text));
        if (!console().contains(text)) {
            throw new AssertionError("It ended without printing '" + text + "':\n" + console());
        }
    }

    /** The process, then everything it has started. */
    public List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    /** An orphan that has ended counts as alive until it is reaped, which in a container may be never. */
    public static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    /** Sends a signal, such as TERM or KILL, to the process alone. */
    public void signal(String name) {
        send(name, List.of(process.toHandle()));
    }

    /** Sends a signal to the process and everything it has started. */
    public void signalAll(String name) {
        send(name, processes());
    }

    /** As a terminal does. */
    public void pressCtrlC() {
        signalAll("INT");
    }

    private static void send(String signal, List<ProcessHandle> receivers) {
        Command kill = new Command("sh", "-c", "kill -s " + signal + " \"$@\"", "sh");
        receivers.forEach(receiver -> kill.with(String.valueOf(receiver.pid())));
        kill.run();
    }

    /** Waits for the end. */
    public Finished finish() {
        await("the end of the program whose console is " + consoleFile)
                .pollDelay(Duration.ZERO)
                .atMost(deadline)
                .until(() -> !process.isAlive());
        return new Finished(process.exitValue(), console(), folder);
    }

    @Override
    public void close() {
        processes().forEach(ProcessHandle::destroyForcibly);
    }
}
