package dev.proofload.system.harness;

import static org.awaitility.Awaitility.await;

import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.process.Child;
import dev.proofload.process.Ports;
import dev.proofload.process.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A throw-away PostgreSQL on loopback, with prepared transactions on. It ends with the JVM at the latest. */
public final class Postgres implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private final int port = Ports.free();
    private final Path folder = folder();
    private final Path data = folder.resolve("data");
    private final Child server;

    /** Starts it with settings such as {@code work_mem=1MB}, or skips the test when PostgreSQL is not installed. */
    public Postgres(String... settings) {
        this(List.of("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"), settings);
    }

    private Postgres(List<String> maker, String... settings) {
        run(onData(maker.get(0), maker.subList(1, maker.size()))).assertExit(0);
        List<String> lines = new ArrayList<>(List.of(
                "port=" + port,
                "listen_addresses='127.0.0.1'",
                "unix_socket_directories=''",
                "fsync=off",
                "max_prepared_transactions=100"));
        lines.addAll(List.of(settings));
        try {
            Files.write(data.resolve("postgresql.conf"), lines, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server = Server.start(
                onData("postgres", List.of()),
                Map.of(),
                folder,
                Product.scratch("postgres").resolve("postgres.log"));
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> connect().close());
    }

    /** Starts a read-only copy that follows this server. */
    public Postgres standby(String... settings) {
        return new Postgres(
                List.of(
                        "pg_basebackup",
                        "-h",
                        "127.0.0.1",
                        "-p",
                        String.valueOf(port),
                        "-U",
                        "postgres",
                        "-R",
                        "-c",
                        "fast",
                        "--no-sync"),
                settings);
    }

    /** For a shell: ends the server as a crash does, without writing what it holds in memory. */
    public String crashCommand() {
        return forShell(crash());
    }

    /** For a shell: starts the server again, and returns once it has recovered. It ends when its folder is deleted. */
    public String startCommand() {
        return forShell(onData(
                "pg_ctl",
                List.of("start", "-w", "-l", folder.resolve("restart.log").toString())));
    }

    /** Includes the user, who needs no password. */
    public String jdbcUrl() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl());
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = connect()) {
            connection.createStatement().execute(sql);
        }
    }

    /** The first column of each row. */
    public List<String> column(String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = connect();
                ResultSet rows = connection.createStatement().executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    public int number(String sql) throws SQLException {
        return Integer.parseInt(column(sql).get(0));
    }

    private List<String> crash() {
        return onData("pg_ctl", List.of("stop", "-m", "immediate"));
    }

    private Finished run(List<String> command) {
        return new Command(command.toArray(String[]::new)).in(folder).run();
    }

    private static String forShell(List<String> command) {
        return command.stream().map(RepeatCommand::quote).collect(Collectors.joining(" "));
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
    private List<String> onData(String program, List<String> arguments) {
        List<String> words = new ArrayList<>();
        if (ROOT) {
            words.addAll(List.of(Programs.need("setpriv"), "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        words.addAll(List.of(Programs.need(program), "-D", data.toString()));
        words.addAll(arguments);
        return words;
    }

    @Override
    public void close() {
        if (!server.isAlive() && Files.exists(data)) {
            // It was crashed, and may have been started again by a command.
            run(crash());
        }
        server.close();
    }
}
