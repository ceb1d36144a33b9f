package dev.proofload.system.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;

/**
 * Writes each request to two PostgreSQL servers by two-phase commit. While the file "hold" exists, it stops each write
 * between prepare and commit, and makes the file "held". Its arguments are its port, both URLs, and whether it
 * recovers as it starts.
 */
public final class TwoDatabaseCoordinator {
    private final String first;
    private final String second;

    private TwoDatabaseCoordinator(String first, String second) {
        this.first = first;
        this.second = second;
    }

    public static void main(String[] arguments) throws Exception {
        TwoDatabaseCoordinator coordinator = new TwoDatabaseCoordinator(arguments[1], arguments[2]);
        if (Boolean.parseBoolean(arguments[3])) {
            coordinator.recover();
        }
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", coordinator::write);
        server.start();
        System.out.println("Coordinating");
    }

    private void write(HttpExchange exchange) throws IOException {
        JsonNode write = new ObjectMapper().readTree(exchange.getRequestBody());
        long id = write.path("id").asLong();
        String prepare = "begin; insert into writes values (%d, '%d'); prepare transaction 'tx-%d'"
                .formatted(id, write.path("value").asLong(), id);
        try (exchange) {
            run(first, prepare);
            run(second, prepare);
            if (Files.exists(Path.of("hold"))) {
                Files.writeString(Path.of("held"), "");
                new CountDownLatch(1).await();
            }
            run(first, "commit prepared 'tx-" + id + "'");
            run(second, "commit prepared 'tx-" + id + "'");
            exchange.sendResponseHeaders(200, -1);
        } catch (SQLException | InterruptedException e) {
            throw new IOException(e);
        }
    }

    /** The first server's commit is the decision, and what lacks that is rolled back. */
    private void recover() throws SQLException {
        for (String name : run(first, "select gid from pg_prepared_xacts")) {
            run(first, "rollback prepared '" + name + "'");
        }
        List<String> decided = run(first, "select 'tx-' || id from writes");
        for (String name : run(second, "select gid from pg_prepared_xacts")) {
            run(second, (decided.contains(name) ? "commit" : "rollback") + " prepared '" + name + "'");
        }
    }

    /** Gives the first column of a query. */
    private static List<String> run(String url, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
        }
        return values;
    }
}
