package dev.proofload.process;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.Redirects;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;

/** Starts a program that knows nothing of Proofload as a {@link Child}, and waits until it serves. */
public final class Server {
    private static final Duration START_DEADLINE = Duration.ofMinutes(3);
    private static final Duration ANSWER_DEADLINE = Duration.ofSeconds(10);
    private static final int LOG_LINES_SHOWN = 20;

    /**
     * Stops the program when standard input ends. It also hides Ctrl-C, which a terminal sends to every process at
     * once: a target that went down before the load did would put errors of our own making into the results.
     */
    private static final String WATCHDOG =
            "trap '' INT; exec 3<&0; \"$@\" & server=$!; (read -r _ <&3; kill $server 2>/dev/null) & wait $server";

    private Server() {}

    /**
     * Starts a server.
     *
     * @param workFolder where it runs; deleted when it has stopped
     */
    public static Child start(List<String> command, Map<String, String> environment, Path workFolder, Path log) {
        List<String> guarded = new ArrayList<>();
        if (!SystemUtils.IS_OS_WINDOWS) {
            guarded.addAll(List.of("sh", "-c", WATCHDOG, "sh"));
        }
        guarded.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(guarded)
                .directory(workFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Duration grace = SystemUtils.IS_OS_WINDOWS ? Duration.ZERO : Duration.ofSeconds(10);
        return Child.start(builder, grace, () -> FileUtils.deleteQuietly(workFolder.toFile()));
    }

    /** Returns once the address answers 2xx. Otherwise it stops the server and complains with the end of its log. */
    public static void awaitReady(Child server, String name, URI ready, Path log) {
        long deadline = System.nanoTime() + START_DEADLINE.toNanos();
        for (String obstacle = ask(ready); !obstacle.isEmpty(); obstacle = ask(ready)) {
            boolean ended = server.endsWithin(Duration.ofMillis(100));
            if (ended || System.nanoTime() - deadline > 0) {
                server.close();
                if (Child.isShuttingDown()) {
                    throw new CancellationException("Interrupted.");
                }
                String what = ended ? "stopped before it answered" : "took over 3 minutes to answer";
                throw new BadInputException(
                        "%s %s at %s. %s. The end of %s:%n%s".formatted(name, what, ready, obstacle, log, tail(log)));
            }
        }
    }

    /** Why it does not count as ready, or empty. */
    private static String ask(URI address) {
        try (WebClient client = new Connector(ClientSettings.DEFAULT).newClient()) {
            Optional<WebRequest> next = Optional.of(WebRequest.get(address).withHeader("Accept", "*/*"));
            int status = 0;
            for (int hops = 0; next.isPresent() && hops <= Redirects.MOST; hops++) {
                try (WebReply reply = client.open(next.get(), ANSWER_DEADLINE)) {
                    status = reply.status();
                    next = Redirects.next(reply);
                }
            }
            return status / 100 == 2 ? "" : "Its last status was " + status;
        } catch (NetFailure notYet) {
            return StringUtils.substringBefore(notYet.getMessage(), "; ");
        }
    }

    private static String tail(Path log) {
        try {
            List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
