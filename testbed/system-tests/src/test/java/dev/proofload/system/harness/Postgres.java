package dev.proofload.system.harness;

import static org.awaitility.Awaitility.await;

import dev.proofload.cli.process.Child;
import dev.proofload.cli.process.Ports;
import dev.proofload.cli.process.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A throw-away PostgreSQL on loopback, with prepared transactions on. It ends with the JVM at the latest. */
public final class Postgres implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private final int port = Ports.free();
    private final Child server;

    /** Starts it, or skips the test when PostgreSQL is not installed. */
    public Postgres() {
        String initdb = Programs.need("initdb");
        String postgres = Programs.need("postgres");
        Path folder = folder();
        String data = folder.resolve("data").toString();
        new Command(unprivileged(initdb, "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
                        .toArray(String[]::new))
                .in(folder)
                .run()
                .assertExit(0);
        List<String> command = unprivileged(postgres, "-D", data, "-p", String.valueOf(port), "-h", "127.0.0.1", "-F");
        command.addAll(List.of("--unix_socket_directories=", "--max_prepared_transactions=100"));
        server = Server.start(
                command, Map.of(), folder, Product.scratch("postgres").resolve("postgres.log"));
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> connect().close());
    }

    /** Includes the user, who needs no password. */
    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl());
    }

    /** Not under target/, which the account that runs the server may be unable to reach. */
    private static Path folder() {
        try {
            Path folder = Files.createTempDirectory("proofload-postgres-");
            if (ROOT) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** PostgreSQL does not run as root. */
    private static List<String> unprivileged(String... command) {
        List<String> words = new ArrayList<>();
        if (ROOT) {
            words.addAll(List.of(Programs.need("setpriv"), "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        words.addAll(List.of(command));
        return words;
    }

    @Override
    public void close() {
        server.close();
    }
}
