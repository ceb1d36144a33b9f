package dev.proofload.system.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server that shell commands start and stop, so that a fault can restart it. Closing it kills its latest process. */
public final class ShellServer implements AutoCloseable {
    private static final Duration LONGEST_START = Duration.ofMinutes(3);

    private final Path folder = Product.scratch("server");

    /** Starts it, and waits until its output has the text. It runs in {@link #folder}. */
    public ShellServer(String ready, String... command) throws IOException {
        String words = Stream.of(command).map(ShellServer::quoted).collect(Collectors.joining(" "));
        Files.writeString(folder.resolve("start.sh"), """
                cd "$(dirname "$0")" && : > log
                %s >> log 2>&1 &
                echo $! > pid
                until grep -qF %s log; do
                  grep -qs '^State:.[^Z]' /proc/$!/status || { cat log; exit 1; }
                  sleep 0.05
                done
                """.formatted(words, quoted(ready)));
        // An orphan that has ended stays a zombie where nothing reaps it.
        Files.writeString(folder.resolve("stop.sh"), """
                cd "$(dirname "$0")" && pid=$(cat pid) && rm pid && kill -s "$1" "$pid" || exit 1
                while grep -qs '^State:.[^Z]' /proc/$pid/status; do sleep 0.05; done
                """);
        new Command("sh", "-c", startCommand()).within(LONGEST_START).run().assertExit(0);
    }

    public Path folder() {
        return folder;
    }

    /** It returns when the server is ready. */
    public String startCommand() {
        return "sh " + quoted(folder.resolve("start.sh").toString());
    }

    /** It sends a signal, such as KILL or TERM, and returns when the server has ended. */
    public String stopCommand(String signal) {
        return "sh " + quoted(folder.resolve("stop.sh").toString()) + " " + signal;
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    @Override
    public void close() {
        if (Files.exists(folder.resolve("pid"))) {
            new Command("sh", "-c", stopCommand("KILL")).run();
        }
    }
}
