package dev.proofload.system.atomicity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real databases with real prepared transactions. */
class PostgresTest {
    private static Postgres postgres;

    @BeforeAll
    static void start() {
        postgres = new Postgres();
    }

    @AfterAll
    static void stop() {
        if (postgres != null) {
            postgres.close();
        }
    }

    @Test
    void afterTheCoordinatorDiesTheReportEqualsWhatTheDatabasesHold(@TempDir Path folder) throws Exception {
        String orders = database("orders", "create table orders (id bigint primary key, item text)");
        String payments = database("payments", "create table payments (id text primary key, amount numeric(6, 2))");
        Path participants = Files.writeString(folder.resolve("participants.json"), """
                [{"name": "orders", "type": "jdbc", "url": "${orders}", "prepared": "pg_prepared_xacts",
                  "query": "select id, item from orders where id in ({ids})"},
                 {"name": "payments", "type": "jdbc", "url": "${payments}", "prepared": "xa",
                  "query": "select amount from payments where id = '{id}'", "expect": "9.5"}]
                """);
        Engine.Outcome run;
        try (Forked coordinator = new Command(
                        Home.java(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DyingCoordinator.class.getName(),
                        orders,
                        payments)
                .start()) {
            coordinator.awaitConsole(" ready");
            run = Engine.run(
                    Product.plan("two-phase-commit"),
                    "writeUrl=http" + StringUtils.substringBetween(coordinator.console(), "http", " ready"),
                    "participants=" + participants,
                    "orders=" + orders,
                    "payments=" + payments,
                    "threadCount=" + DyingCoordinator.USERS,
                    "loops=" + (DyingCoordinator.SOUND + 1),
                    "rampUpPeriod=0",
                    "settle=100",
                    "recovery=500");
        }

        Set<String> prepared = new HashSet<>(column(orders, """
                select case when gid like 'tx-%' then substr(gid, 4)
                            else substr(convert_from(decode(split_part(gid, '_', 2), 'base64'), 'UTF8'), 4) end
                from pg_prepared_xacts where database in ('orders', 'payments')"""));
        Set<String> partial = new HashSet<>(column(orders, "select id from orders"));
        partial.removeAll(column(payments, "select id from payments"));
        partial.removeAll(prepared);
        assertThat(prepared).hasSize(4);
        assertThat(partial).hasSize(2);
        assertThat(reported(run, "inDoubt")).as(run.findings()).isEqualTo(prepared);
        assertThat(reported(run, "partial")).isEqualTo(partial);
        assertThat(run.findingCodes())
                .filteredOn(code -> code.startsWith("write-"))
                .containsExactlyInAnyOrder("write-in-doubt", "write-partial");
        assertThat(run.summary().at("/atomicity/unchecked").asInt(-1)).isZero();
    }

    @Test
    void postgresKeepsEveryRuleOverXaAndIsLeftWithNothingPrepared() throws Exception {
        String url =
                database("sound", "create table proofload_writes (id varchar(40) primary key, payload varchar(40))");
        Engine.Outcome run = participant(url);
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.summary().path("participant").findValues("checked"))
                .hasSize(6)
                .allMatch(count -> count.asInt() >= 2);
        assertThat(column(url, "select id from proofload_writes")).hasSize(2);
        assertThat(column(url, "select gid from pg_prepared_xacts where database = 'sound'"))
                .isEmpty();
    }

    @Test
    void aTableWithoutAKeyLetsBothRivalsWin() throws Exception {
        Engine.Outcome run = participant(database("keyless", "create table proofload_writes (id text, payload text)"));
        assertThat(run.summary().at("/participant/one-winner/broken").asInt())
                .as(run.findings())
                .isEqualTo(2);
    }

    private static Engine.Outcome participant(String url) throws Exception {
        return Engine.run(
                Product.plan("participant"),
                "jdbcUrl=" + url,
                "threadCount=2",
                "loops=1",
                "rampUpPeriod=0",
                "proofload.smoke=true");
    }

    private static Set<String> reported(Engine.Outcome run, String kind) throws IOException {
        Set<String> ids = new HashSet<>();
        dev.proofload.atomicity.Journal.read(run.folder().path().resolve("atomicity.jsonl"), line -> {
            if (line.anomaly() != null && line.anomaly().kind().equals(kind)) {
                ids.add(line.anomaly().id());
            }
        });
        assertThat(run.summary().at("/atomicity/" + kind).asInt()).isEqualTo(ids.size());
        return ids;
    }

    private static String database(String name, String table) throws SQLException {
        try (Connection admin = postgres.connect()) {
            DyingCoordinator.run(admin, "create database " + name);
        }
        String url = postgres.jdbcUrl().replace("/postgres?", "/" + name + "?");
        try (Connection connection = DriverManager.getConnection(url)) {
            DyingCoordinator.run(connection, table);
        }
        return url;
    }

    private static List<String> column(String url, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet rows = connection.createStatement().executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
