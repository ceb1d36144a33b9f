package dev.proofload.monitor.profile;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** Runs a program to its end. */
final class Tool {
    private Tool() {}

    /** Throws when it cannot start, takes too long, or fails. */
    static String output(ProcessBuilder builder, Duration longestWait) throws IOException {
        String name = String.valueOf(Path.of(builder.command().get(0)).getFileName());
        Path console = Files.createTempFile("proofload-", ".txt");
        try {
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(console.toFile())
                    .start();
            if (process.onExit()
                    .completeOnTimeout(process, longestWait.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                throw new IOException(name + " took more than " + longestWait.toSeconds() + " s");
            }
            String output = new String(Files.readAllBytes(console), StandardCharsets.UTF_8);
            if (process.exitValue() != 0) {
                throw new IOException(
                        name + " said: " + StringUtils.abbreviate(StringUtils.normalizeSpace(output), 300));
            }
            return output;
        } finally {
            Files.deleteIfExists(console);
        }
    }
}
