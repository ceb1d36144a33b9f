package dev.proofload.system.atomicity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.atomicity.jmeter.AtomicCommitAssertion;
import dev.proofload.atomicity.jmeter.Participant;
import dev.proofload.atomicity.jmeter.TwoPhaseConnection;
import dev.proofload.atomicity.jmeter.TwoPhaseStep;
import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.jdbc.config.DataSourceElement;
import org.apache.jmeter.protocol.jdbc.sampler.JDBCSampler;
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
    void aBranchThatTheDriverPreparedIsFoundInPostgresView() throws Exception {
        String url = database("branches", "create table orders (id text primary key, item text)");
        Participant orders = Plans.element(table(url, "orders"), "orders", "prepared=pg_prepared_xacts");
        String write = """
                def xa = new org.postgresql.xa.PGXADataSource(url: '%s').getXAConnection()
                def id = vars.get('writeId')
                def xid = [getFormatId: { 131077 }, getGlobalTransactionId: { ('\\u0000node:' + id).bytes },
                           getBranchQualifier: { [0, -1, 7] as byte[] }] as javax.transaction.xa.Xid
                xa.getXAResource().start(xid, 0)
                xa.connection.createStatement().execute("insert into orders values (" + id + ", " + vars.get('writeValue') + ")")
                xa.getXAResource().end(xid, javax.transaction.xa.XAResource.TMSUCCESS)
                xa.getXAResource().prepare(xid)
                if (vars.iteration != 2) xa.getXAResource().commit(xid, false)
                xa.close()
                """.formatted(url);

        Engine.Outcome run = Engine.run(
                Plans.plan(
                        orders,
                        Plans.users(
                                Plans.groovy("Order", write), Plans.element(new AtomicCommitAssertion(), "Atomic"))),
                "threadCount=1",
                "loops=3",
                "settle=50",
                "recovery=200");

        List<String> gids = column(url, "select gid from pg_prepared_xacts where database = 'branches'");
        assertThat(gids).as(run.findings()).singleElement().asString().startsWith("131077_");
        assertThat(reported(run, "inDoubt"))
                .hasSize(1)
                .doesNotContainAnyElementsOf(column(url, "select id from orders"));
        assertThat(run.findings()).contains(gids.get(0) + " (?node:");
        assertThat(run.findingCodes()).doesNotContain("write-lost", "stray-transactions");
    }

    @Test
    void aMissingTableEndsTheRunBeforeAnyTransaction() throws Exception {
        Engine.Outcome run = participant(database("bare", "create table other (id text)"));

        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(3);
        assertThat(run.findings()).contains("before the load", "proofload_writes");
        assertThat(run.summary().path("labels").has("Prepare")).isFalse();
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

    @Test
    void stopEndsAStepThatWaitsForALock() throws Exception {
        String url = database("locked", "create table proofload_writes (id text primary key, payload text)");
        try (Connection holder = DriverManager.getConnection(url)) {
            holder.setAutoCommit(false);
            DyingCoordinator.run(holder, "lock table proofload_writes");
            long[] stoppedAt = new long[1];

            Engine.Outcome run = Engine.run(
                    Plans.plan(
                            Plans.element(
                                    new TwoPhaseConnection(),
                                    "Database",
                                    "jdbcUrl=" + url,
                                    "writeSql=insert into proofload_writes values ({id}, {value})",
                                    "readSql=select payload from proofload_writes where id = {id}"),
                            Plans.users(Plans.element(new TwoPhaseStep(), "Prepare"))),
                    engine -> {
                        await().atMost(Duration.ofMinutes(1))
                                .until(() -> !column(url, "select pid from pg_locks where not granted")
                                        .isEmpty());
                        stoppedAt[0] = System.nanoTime();
                        engine.stopTest(true);
                    },
                    "threadCount=1",
                    "loops=1",
                    "tryReaders=false",
                    "timeout=60000");

            assertThat(Duration.ofNanos(System.nanoTime() - stoppedAt[0])).isLessThan(Duration.ofSeconds(20));
            assertThat(run.findings()).contains("cut off 1 sample");
        }
    }

    @Test
    void underAJdbcSamplerTheSqlStateTellsARefusalAndAMissingRowIsFound() throws Exception {
        String url = database("sampled", """
                create table orders (id bigint, item bigint);
                create table payments (id bigint, item bigint);
                create sequence writes;
                create procedure pay(id bigint, item bigint) language plpgsql as $$
                declare number bigint := nextval('writes');
                begin
                  insert into orders values (id, item);
                  if number = 2 then raise serialization_failure; end if;
                  if number <> 4 then insert into payments values (id, item); end if;
                end $$""");
        Object pool = Plans.element(
                new DataSourceElement(),
                "Pool",
                "dataSource=shop",
                "dbUrl=" + url,
                "driver=org.postgresql.Driver",
                "poolMax=0",
                "timeout=10000",
                "trimInterval=60000",
                "autocommit=true",
                "transactionIsolation=DEFAULT",
                "connectionAge=5000",
                "username=",
                "password=",
                "checkQuery=",
                "keepAlive=false");
        Object write = Plans.element(
                new JDBCSampler(),
                "Pay",
                "dataSource=shop",
                "queryType=Update Statement",
                "query=call pay(${writeId}, ${writeValue})");

        Engine.Outcome run = Engine.run(
                Plans.plan(
                        pool,
                        table(url, "orders"),
                        table(url, "payments"),
                        Plans.users(write, Plans.element(new AtomicCommitAssertion(), "Atomic", "abortCodes=40001"))),
                "threadCount=1",
                "loops=5",
                "settle=50",
                "recovery=200");

        assertThat(Stream.of("acknowledged", "refused", "checked", "partial")
                        .map(name -> run.summary().at("/atomicity/" + name).asInt(-1)))
                .as(run.findings())
                .containsExactly(4, 1, 5, 1);
    }

    private static Participant table(String url, String name) {
        return Plans.element(
                new Participant(),
                name,
                "type=jdbc",
                "url=" + url,
                "query=select id, item from " + name + " where id in ({ids})");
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
