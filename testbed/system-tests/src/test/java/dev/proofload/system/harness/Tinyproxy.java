package dev.proofload.system.harness;

import dev.proofload.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A real proxy on loopback, which asks for a login. */
public final class Tinyproxy implements AutoCloseable {
    public static final String USER = "ann";
    public static final String PASSWORD = "pw-ann";

    public final int port = Ports.free();
    private final Forked process;

    public Tinyproxy() throws IOException {
        Path configuration = Files.writeString(
                Product.scratch("tinyproxy").resolve("tinyproxy.conf"),
                "Listen 127.0.0.1\nPort %d\nLogLevel Info\nBasicAuth %s %s\n".formatted(port, USER, PASSWORD));
        process =
                new Command("stdbuf", "-oL", Programs.need("tinyproxy"), "-d", "-c", configuration.toString()).start();
        process.awaitConsole("Accepting connections");
    }

    /** The first line of each request so far. */
    public List<String> requests() {
        return process.console()
                .lines()
                .filter(line -> line.contains("Request (file descriptor"))
                .map(line -> StringUtils.substringAfter(line, "): "))
                .toList();
    }

    @Override
    public void close() {
        process.close();
    }
}
