package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Write;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import dev.proofload.stores.read.Jdbc;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/** Drives a database through XA, for one user. A rival gets a connection of its own. */
final class XaDriver implements Driver {
    private final Jdbc jdbc;
    private final XADataSource source;
    private final String sql;
    private final Duration timeout;
    private final Map<Boolean, Link> links = new ConcurrentHashMap<>();
    private String rivalTransaction = "";

    private record Link(XAConnection xa, Connection connection) {}

    private record Branch(String name) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return name.getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {'1'};
        }
    }

    private interface Decision {
        void send(XAResource resource, Xid branch) throws XAException;
    }

    private XaDriver(Jdbc jdbc, XADataSource source, String sql, Duration timeout) {
        this.jdbc = jdbc;
        this.source = source;
        this.sql = sql;
        this.timeout = timeout;
    }

    static Supplier<Driver> factory(Settings connection, Consumer<Class<?>> loadsDriver) {
        Jdbc jdbc = new Jdbc(
                connection.get(DriverFields.JDBC_URL),
                connection.get(DriverFields.USER),
                connection.get(DriverFields.PASSWORD));
        XADataSource source = jdbc.xaDataSource(connection.get(DriverFields.XA_DATA_SOURCE));
        loadsDriver.accept(source.getClass());
        String sql = DrivenParticipant.template(connection, DriverFields.WRITE_SQL, "value");
        Duration timeout = connection.get(CommonParameters.TIMEOUT);
        try {
            source.setLoginTimeout((int) Math.max(1, timeout.toSeconds()));
        } catch (SQLException e) {
            LoggerFactory.getLogger(XaDriver.class).debug("The driver has no login timeout", e);
        }
        return () -> new XaDriver(jdbc, source, sql, timeout);
    }

    @Override
    public Answer prepare(String transaction, Write write, boolean rival) throws SQLException, XAException {
        rivalTransaction = rival ? transaction : rivalTransaction;
        Link link = link(rival);
        XAResource resource = link.xa().getXAResource();
        Xid branch = new Branch(transaction);
        try {
            resource.start(branch, XAResource.TMNOFLAGS);
            try (PreparedStatement insert = jdbc.statement(
                    link.connection(), sql, name -> List.of(write.named(name)), rival ? RIVAL_WAIT : timeout)) {
                insert.executeUpdate();
            }
            resource.end(branch, XAResource.TMSUCCESS);
            resource.prepare(branch);
            return new Answer(true, "XA_OK");
        } catch (SQLException e) {
            // Closing rolls back whatever the branch had done, on every database.
            drop(rival);
            if (!rival || StringUtils.startsWith(e.getSQLState(), "08")) {
                throw e;
            }
            return new Answer(false, String.valueOf(e.getMessage()));
        } catch (XAException e) {
            drop(rival);
            if (e.errorCode < XAException.XA_RBBASE || e.errorCode > XAException.XA_RBEND) {
                throw e;
            }
            return no(e);
        }
    }

    @Override
    public Answer commit(String transaction) throws SQLException, XAException {
        return decide(transaction, (resource, branch) -> resource.commit(branch, false));
    }

    @Override
    public Answer abort(String transaction) throws SQLException, XAException {
        return decide(transaction, XAResource::rollback);
    }

    @Override
    public void interrupt() {
        for (Link link : links.values()) {
            try {
                link.connection().abort(Runnable::run);
            } catch (SQLException e) {
                LoggerFactory.getLogger(XaDriver.class).debug("Could not abort a connection", e);
            }
        }
    }

    @Override
    public void close() {
        drop(false);
        drop(true);
    }

    private Answer decide(String transaction, Decision decision) throws SQLException, XAException {
        boolean rival = transaction.equals(rivalTransaction);
        try {
            decision.send(link(rival).xa().getXAResource(), new Branch(transaction));
            return new Answer(true, "XA_OK");
        } catch (XAException e) {
            if (e.errorCode == XAException.XAER_RMFAIL) {
                drop(rival);
                throw e;
            }
            return no(e);
        }
    }

    private Link link(boolean rival) throws SQLException {
        Link link = links.get(rival);
        if (link == null || link.connection().isClosed()) {
            drop(rival);
            XAConnection xa = jdbc.connect(source);
            link = new Link(xa, xa.getConnection());
            Jdbc.limitWaits(link.connection(), timeout.plus(RIVAL_WAIT));
            links.put(rival, link);
        }
        return link;
    }

    private void drop(boolean rival) {
        Link link = links.remove(rival);
        try {
            if (link != null) {
                link.xa().close();
            }
        } catch (SQLException e) {
            LoggerFactory.getLogger(XaDriver.class).debug("Could not close a connection", e);
        }
    }

    private static Answer no(XAException refusal) {
        return new Answer(false, "XA error " + refusal.errorCode + ": " + refusal.getMessage());
    }
}
