package dev.proofload.system.mqtt;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Debian's Mosquitto on a free loopback port, with no limit on its queues. One thread uses it. */
public final class Mosquitto implements AutoCloseable {
    private final int port = Ports.free();
    private final Path configuration = Product.scratch("mosquitto").resolve("mosquitto.conf");
    private Forked process;

    /** With further lines of configuration. */
    public Mosquitto(String... lines) throws IOException {
        String text = String.join(
                "\n",
                "user " + System.getProperty("user.name"),
                "allow_anonymous true",
                "max_inflight_messages 0",
                "max_queued_messages 0",
                "set_tcp_nodelay true",
                "connection_messages false",
                "listener " + port + " 127.0.0.1",
                String.join("\n", lines) + "\n");
        Files.writeString(configuration, text);
        start();
    }

    public int port() {
        return port;
    }

    public String url() {
        return "tcp://127.0.0.1:" + port;
    }

    public void start() {
        process = new Command(Programs.need("mosquitto"), "-c", configuration.toString()).start();
        process.awaitConsole(" running");
    }

    public void freeze() {
        process.signal("STOP");
    }

    public void kill() {
        process.close();
    }

    @Override
    public void close() {
        kill();
    }
}
