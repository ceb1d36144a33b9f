package dev.proofload.services.store;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An embedded H2 database in memory. Safe for any thread: each gets a connection of its own, and keeps it. */
public final class Database {
    private final Map<Thread, Connection> connections = new ConcurrentHashMap<>();
    private final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=20000";

    /** Answers how many rows changed: none, when a unique column already has the value. */
    public int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            return statement.executeUpdate();
        } catch (SQLIntegrityConstraintViolationException e) {
            return 0;
        }
    }

    /** The first row's columns, as text. */
    public Optional<List<String>> row(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            if (!rows.next()) {
                return Optional.empty();
            }
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                columns.add(rows.getString(column));
            }
            return Optional.of(columns);
        }
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        Connection own = connections.get(Thread.currentThread());
        if (own == null) {
            own = DriverManager.getConnection(url);
            connections.put(Thread.currentThread(), own);
        }
        PreparedStatement statement = own.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }
}
