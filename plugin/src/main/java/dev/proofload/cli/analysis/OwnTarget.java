package dev.proofload.cli.analysis;

import dev.proofload.process.Child;
import dev.proofload.process.Server;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Option;

/** The user's own commands that start and stop the target around each run of a sweep. */
final class OwnTarget {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.:/@%+=-]+");
    private static final Duration STOP_DEADLINE = Duration.ofMinutes(3);
    private static final String IN_WORKING_FOLDER = "cd \"$1\" && (eval \"$2\")";

    @Option(
            names = "--start",
            paramLabel = "CMD",
            description =
                    "A shell command that starts the target before each run; it may keep running. {value} is the varied value.")
    String start = "";

    @Option(
            names = "--ready",
            paramLabel = "URL",
            description = "Answers 2xx once the started target serves. It has 3 minutes.")
    String ready = "";

    @Option(names = "--stop", paramLabel = "CMD", description = "A shell command that stops the target after each run.")
    String stop = "";

    void check() {
        if (!start.isEmpty() && !ready.matches("https?://[^\\s/]+(/\\S*)?")) {
            throw Parsers.unexpected(ready, "an http or https URL that tells when the started target serves")
                    .at("--ready");
        }
        if (start.isEmpty() && !(ready.isEmpty() && stop.isEmpty())) {
            throw new BadInputException("--ready and --stop go with --start.");
        }
    }

    /** Does the work while the target is up, and stops it afterwards whatever happens, Ctrl-C included. */
    <T> T around(String name, String value, Path logFolder, Supplier<T> work) throws IOException {
        if (start.isEmpty()) {
            return work.get();
        }
        Path log = Files.createDirectories(logFolder).resolve("start.log");
        AtomicBoolean stopped = new AtomicBoolean(stop.isEmpty());
        Runnable stopping = () -> {
            if (stopped.compareAndSet(false, true)) {
                runStop(name, value, logFolder.resolve("stop.log"));
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread(stopping));
        // A command that returns has left the target running behind it, so only a failure may end this process.
        List<String> command = shell(IN_WORKING_FOLDER + " && exec sleep 2147483647", start, name, value);
        try (Child target = Server.start(command, Map.of(), Files.createTempDirectory("proofload-sweep"), log)) {
            try {
                String address = ready.replace("{value}", value).replace("{" + name + "}", value);
                Server.awaitReady(target, "The --start command", URI.create(address), log);
                return work.get();
            } catch (IllegalArgumentException e) {
                throw new BadInputException("--ready: " + e.getMessage(), e);
            } finally {
                stopping.run();
            }
        }
    }

    private void runStop(String name, String value, Path log) {
        try {
            Process process = new ProcessBuilder(shell(IN_WORKING_FOLDER, stop, name, value))
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            if (!process.waitFor(STOP_DEADLINE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                process.destroyForcibly();
                System.out.println("The --stop command failed or hung. Its output is in " + log);
            }
        } catch (IOException e) {
            System.out.println("The --stop command could not be run: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The value stands in the command as one word, whatever it holds. */
    private static List<String> shell(String script, String command, String name, String value) {
        String word = PLAIN_WORD.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
        String filled =
                StringUtils.replaceEach(command, new String[] {"{value}", "{" + name + "}"}, new String[] {word, word});
        return List.of("sh", "-c", script, "sh", Path.of("").toAbsolutePath().toString(), filled);
    }
}
