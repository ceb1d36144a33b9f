package dev.proofload.junit;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs the {@code proofload} command with this JVM's Java, and shows its console as the test's own. */
final class Command {
    private static final int LINES_KEPT = 40;

    /** Longer than the command itself gives a run to write its results so far. */
    private static final int STOP_SECONDS = 90;

    /** @param console its last lines */
    record Ended(int exitStatus, String console) {}

    private Command() {}

    static Ended run(List<String> arguments) throws IOException {
        Path home = Home.find();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                "-Dproofload.home=" + home,
                "-cp",
                jarsIn(home.resolve("lib/ext")) + File.pathSeparator + jarsIn(home.resolve("lib")),
                "dev.proofload.cli.Main"));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        Thread stopAtExit = new Thread(process.toHandle()::destroy);
        Runtime.getRuntime().addShutdownHook(stopAtExit);
        // On a thread of its own, since a read cannot be interrupted.
        FutureTask<String> console = new FutureTask<>(() -> show(process));
        new Thread(console, "proofload-console").start();
        try {
            return new Ended(process.waitFor(), console.get());
        } catch (InterruptedException e) {
            stop(process);
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The test was interrupted, so the run was stopped.", e);
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            Runtime.getRuntime().removeShutdownHook(stopAtExit);
        }
    }

    /** Waits, so that no load goes on into the next test. */
    private static void stop(Process process) {
        // Process.destroy would also close the console, on which the results so far are still to come.
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
                .join();
        process.destroyForcibly();
    }

    private static String show(Process process) throws IOException {
        Deque<String> last = new ArrayDeque<>();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                System.out.println(line);
                last.add(line);
                if (last.size() > LINES_KEPT) {
                    last.remove();
                }
            }
        }
        return String.join(System.lineSeparator(), last);
    }

    private static String jarsIn(Path folder) {
        return folder + File.separator + "*";
    }
}
