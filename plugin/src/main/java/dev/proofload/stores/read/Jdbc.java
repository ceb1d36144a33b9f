package dev.proofload.stores.read;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.slf4j.LoggerFactory;

/** A database, reached through the user's own driver. Making one connects to nothing. Immutable. */
public final class Jdbc {
    public static final String XA_HELP = "The driver's XADataSource class. It is known for PostgreSQL, MySQL, MariaDB,"
            + " SQL Server, Oracle and H2.";

    private static final Map<String, String> XA_CLASSES = Map.of(
            "postgresql", "org.postgresql.xa.PGXADataSource",
            "mysql", "com.mysql.cj.jdbc.MysqlXADataSource",
            "mariadb", "org.mariadb.jdbc.MariaDbDataSource",
            "sqlserver", "com.microsoft.sqlserver.jdbc.SQLServerXADataSource",
            "oracle", "oracle.jdbc.xa.client.OracleXADataSource",
            "h2", "org.h2.jdbcx.JdbcDataSource");
    private static final Pattern QUOTED_PLACEHOLDER = Pattern.compile("'(\\{\\w+})'");

    private final String url;
    private final String user;
    private final String password;
    private final String vendor;

    public Jdbc(String url, String user, String password) {
        this.url = url.strip();
        this.user = user.strip();
        this.password = password;
        if (!this.url.matches("(?s)jdbc:\\w+:.+")) {
            throw Parsers.unexpected(url, "a JDBC URL such as jdbc:postgresql://db.test/orders");
        }
        vendor = StringUtils.substringBetween(this.url, ":");
        try {
            DriverManager.getDriver(this.url);
        } catch (SQLException e) {
            throw new BadInputException(
                    "no JDBC driver takes this jdbc:" + vendor + " URL. Add its jar with --lib.", e);
        }
    }

    public Connection connect() throws SQLException {
        return user.isEmpty() ? DriverManager.getConnection(url) : DriverManager.getConnection(url, user, password);
    }

    public XAConnection connect(XADataSource source) throws SQLException {
        return user.isEmpty() ? source.getXAConnection() : source.getXAConnection(user, password);
    }

    /** A query's own timeout does not cover a server that has stopped answering. Not every driver can do this. */
    public static void limitWaits(Connection connection, Duration timeout) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
        } catch (SQLFeatureNotSupportedException e) {
            LoggerFactory.getLogger(Jdbc.class).debug("The driver has no network timeout", e);
        }
    }

    /** A blank class name stands for the vendor's usual one. */
    public XADataSource xaDataSource(String className) {
        String name = className.isBlank() ? XA_CLASSES.getOrDefault(vendor, "") : className.strip();
        try {
            XADataSource source = Class.forName(name)
                    .asSubclass(XADataSource.class)
                    .getConstructor()
                    .newInstance();
            boolean capitals = MethodUtils.getAccessibleMethod(source.getClass(), "setURL", String.class) != null;
            MethodUtils.invokeMethod(source, capitals ? "setURL" : "setUrl", url);
            return source;
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new BadInputException(
                    "cannot make an XA data source for jdbc:" + vendor + " (" + e
                            + "). Give its class as xaDataSource.",
                    e);
        }
    }

    /** Every placeholder becomes bound parameters, one for each of its values, so that no value is ever read as SQL. */
    public PreparedStatement statement(
            Connection connection, String sql, Function<String, List<String>> values, Duration timeout)
            throws SQLException {
        List<String> bound = new ArrayList<>();
        String marked = Template.of(QUOTED_PLACEHOLDER.matcher(sql).replaceAll("$1"))
                .fill(name -> {
                    List<String> some = values.apply(name);
                    bound.addAll(some);
                    return StringUtils.repeat("?", ",", some.size());
                });
        PreparedStatement statement = connection.prepareStatement(marked);
        statement.setQueryTimeout((int) Math.max(1, (timeout.toMillis() + 999) / 1000));
        for (int index = 0; index < bound.size(); index++) {
            // PostgreSQL alone will not compare text with a number or a UUID, unless the type is left to it.
            statement.setObject(index + 1, bound.get(index), vendor.equals("postgresql") ? Types.OTHER : Types.VARCHAR);
        }
        return statement;
    }
}
