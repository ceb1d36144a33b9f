package dev.proofload.stores.read;

import dev.proofload.settings.BadInputException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.slf4j.LoggerFactory;

/** Reads with SQL. Each read is a transaction of its own that is rolled back, so it sees fresh data and changes none. */
final class JdbcReader implements Reader {
    private static final String PG_PREPARED = "select gid from pg_prepared_xacts where database = current_database()";
    private static final int ROWS_AT_ONCE = 5000;

    private final Jdbc jdbc;
    private final Duration timeout;
    private final boolean valued;
    private final boolean postgresView;
    private final Optional<XADataSource> xa;
    private final Queue<Link> idle = new ConcurrentLinkedQueue<>();

    private record Link(Connection connection, Optional<XAConnection> xa) {
        void close() {
            try {
                connection.close();
                if (xa.isPresent()) {
                    xa.get().close();
                }
            } catch (SQLException e) {
                LoggerFactory.getLogger(JdbcReader.class).debug("Could not close a connection", e);
            }
        }
    }

    JdbcReader(DeclaredParticipant declared) {
        if (declared.get(ParticipantFields.QUERY).isBlank()) {
            throw new BadInputException(
                    "it has no query. Give one such as: select id, amount from payments where id in ({ids})");
        }
        jdbc = new Jdbc(
                declared.get(ParticipantFields.URL),
                declared.get(ParticipantFields.USER),
                declared.get(ParticipantFields.PASSWORD));
        timeout = declared.get(ParticipantFields.TIMEOUT);
        valued = !declared.get(ParticipantFields.EXPECT).text().isBlank();
        String prepared = declared.get(ParticipantFields.PREPARED);
        postgresView = prepared.equals(ParticipantFields.PG_PREPARED);
        xa = prepared.equals(ParticipantFields.XA)
                ? Optional.of(jdbc.xaDataSource(declared.get(ParticipantFields.XA_DATA_SOURCE)))
                : Optional.empty();
    }

    @Override
    public void fetch(Query query, List<? extends Subject> subjects, Entries into) throws SQLException, XAException {
        Link known = idle.poll();
        Link link = known == null ? connect() : known;
        try {
            // In this order, a transaction that commits in between is seen twice, and never not at all.
            readPrepared(link, into);
            readRows(link.connection(), query, subjects, into);
            link.connection().rollback();
            idle.add(link);
        } catch (SQLException | XAException | RuntimeException e) {
            link.close();
            throw e;
        }
    }

    @Override
    public void close() {
        idle.forEach(Link::close);
    }

    private Link connect() throws SQLException {
        Optional<XAConnection> branch = xa.isPresent() ? Optional.of(jdbc.connect(xa.get())) : Optional.empty();
        Connection connection = branch.isPresent() ? branch.get().getConnection() : jdbc.connect();
        connection.setAutoCommit(false);
        Jdbc.limitWaits(connection, timeout);
        return new Link(connection, branch);
    }

    private void readPrepared(Link link, Entries into) throws SQLException, XAException {
        if (link.xa().isPresent()) {
            for (Xid xid : link.xa().get().getXAResource().recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN)) {
                into.addTransaction(TransactionIds.ofXid(xid.getGlobalTransactionId(), xid.getBranchQualifier()));
            }
        } else if (postgresView) {
            try (PreparedStatement statement = jdbc.statement(link.connection(), PG_PREPARED, List::of, timeout);
                    ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    into.addTransaction(TransactionIds.ofGid(rows.getString(1)));
                }
            }
        }
    }

    private void readRows(Connection connection, Query query, List<? extends Subject> subjects, Entries into)
            throws SQLException {
        Function<String, List<String>> values = name -> name.equals(Template.BATCH)
                ? query.keys(subjects)
                : List.of(subjects.get(0).named(name));
        try (PreparedStatement statement =
                jdbc.statement(connection, query.body().text(), values, timeout)) {
            statement.setFetchSize(ROWS_AT_ONCE);
            try (ResultSet rows = statement.executeQuery()) {
                boolean keyed = query.mode() != Query.Mode.LOOK_UP;
                if (keyed && valued && rows.getMetaData().getColumnCount() < 2) {
                    throw new SQLException("the query must select the key and then the value");
                }
                while (rows.next()) {
                    if (into.fillsTheHeap()) {
                        throw new SQLException(Entries.TOO_LARGE);
                    }
                    into.countEntries(1);
                    into.add(
                            keyed ? Objects.toString(rows.getString(1), "") : "",
                            valued ? Objects.toString(rows.getString(keyed ? 2 : 1), "") : "",
                            false);
                }
            }
        }
    }
}
