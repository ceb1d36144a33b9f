package dev.proofload.faults;

import dev.proofload.process.Child;
import dev.proofload.settings.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Runs the faults' commands. The script goes to the shell's standard input, so that no value shows in a list of processes. Its
 * output goes to a file and not to a pipe, which a server that it leaves running would hold open. Safe for any thread.
 */
public final class FaultShell {
    private static final long LOOK_EVERY_MILLIS = 20;

    private final File workingFolder;
    private final FaultLog log;
    private final List<String> shell = new ArrayList<>();

    public FaultShell(Path workingFolder, FaultLog log) {
        this.workingFolder = workingFolder.toAbsolutePath().toFile();
        this.log = log;
        // In a session of its own, neither a heal nor the server that it starts gets the terminal's Ctrl-C.
        Stream.of("/usr/bin/setsid", "/bin/setsid")
                .filter(path -> new File(path).canExecute())
                .findFirst()
                .ifPresent(shell::add);
        shell.addAll(List.of("sh", "-s", Child.SPARED));
    }

    /** Throws {@link BadInputException} for a command that the shell cannot parse. Nothing is run. */
    public void checkSyntax(Fault fault) {
        for (FaultCommand.Script command :
                Stream.concat(fault.run().stream(), fault.heal().stream()).toList()) {
            String complaint;
            try {
                Process parser =
                        new ProcessBuilder("sh", "-n").redirectErrorStream(true).start();
                send(parser, command.text() + "\n");
                parser.getOutputStream().close();
                complaint = IOUtils.toString(parser.getInputStream(), StandardCharsets.UTF_8)
                        .strip();
                if (parser.onExit().join().exitValue() == 0) {
                    continue;
                }
            } catch (IOException e) {
                complaint = "commands need the program sh (" + e.getMessage() + ")";
            }
            throw new BadInputException(
                    "The fault \"" + fault.name() + "\" cannot run " + command.shown() + ": " + complaint + ".");
        }
    }

    /**
     * A command whose shell has read all but the end of its last line. It runs once its input ends, which the system also
     * brings about when this JVM is killed. For one thread.
     */
    final class Pending {
        private final FaultCommand.Script command;
        private final FaultLog.Entry entry;
        private @Nullable Process process;

        private Pending(String title, FaultCommand.Script command) {
            this.command = command;
            entry = log.entry(title);
            try {
                process = start();
            } catch (IOException triedAgainWhenDue) {
                process = null;
            }
        }

        /** Returns what went wrong, as the end of a sentence about the command. */
        Optional<String> run(Duration timeout, BooleanSupplier giveUp) {
            try (entry) {
                entry.begin(command.shown());
                // The fault itself may have killed the waiting shell.
                Process due = process != null && process.isAlive() ? process : start();
                due.getOutputStream().close();
                Optional<String> failure = await(due, timeout, giveUp);
                String lastLine = entry.end(failure.orElse("ended with status 0"));
                return failure.map(how -> lastLine.isEmpty() ? how : how + ", after: " + lastLine);
            } catch (IOException e) {
                return Optional.of("could not be run: " + e);
            }
        }

        private Process start() throws IOException {
            Process started = entry.start(new ProcessBuilder(shell).directory(workingFolder));
            send(started, command.values() + "eval " + FaultCommand.quoted(command.text()) + " </dev/null");
            return started;
        }
    }

    Pending prepare(String title, FaultCommand.Script command) {
        return new Pending(title, command);
    }

    private static void send(Process shell, String script) throws IOException {
        shell.getOutputStream().write(script.getBytes(StandardCharsets.UTF_8));
        shell.getOutputStream().flush();
    }

    private static Optional<String> await(Process process, Duration timeout, BooleanSupplier giveUp) {
        long began = System.nanoTime();
        while (!Failable.call(() -> process.waitFor(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS))) {
            boolean overdue = Duration.ofNanos(System.nanoTime() - began).compareTo(timeout) > 0;
            if (overdue || giveUp.getAsBoolean()) {
                List<ProcessHandle> descendants = process.descendants().toList();
                process.destroyForcibly();
                descendants.forEach(ProcessHandle::destroyForcibly);
                return Optional.of(
                        overdue
                                ? "did not end within " + Fault.seconds(timeout)
                                        + " and was killed (raise \"timeout\", or start a server in the background with &)"
                                : "was killed because the run was stopped");
            }
        }
        return process.exitValue() == 0 ? Optional.empty() : Optional.of("ended with status " + process.exitValue());
    }
}
