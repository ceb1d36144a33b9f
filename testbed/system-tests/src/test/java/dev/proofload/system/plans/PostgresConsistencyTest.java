package dev.proofload.system.plans;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.atomicity.Journal;
import dev.proofload.stores.Outcome;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Set-ups of a real PostgreSQL that go wrong, each beside its healthy twin. SQL confirms every count. */
class PostgresConsistencyTest {
    private static final Path EXAMPLES = Product.CHECKOUT.resolve("examples/postgres");
    private static final String[] BRIEF = {"proofload.smoke=true", "duration=4", "killAt=1500ms", "downFor=200ms"};

    private static Postgres postgres;

    /** @param missing the acknowledged writes that the table lacks */
    private record Crash(Engine.Outcome run, Set<String> missing) {}

    @BeforeAll
    static void start() {
        postgres = new Postgres("wal_writer_delay=10s");
    }

    @AfterAll
    static void stop() {
        if (postgres != null) {
            postgres.close();
        }
    }

    /**
     * Four buyers try 25 times each to sell from the same reading of the stock. JMeter's Synchronizing Timer now and then
     * lets one through alone, so the counts come from SQL.
     */
    @ParameterizedTest
    @CsvSource({"read committed,1", "serializable,0"})
    void readThenWriteLosesUpdatesUnlessItIsSerializable(String isolation, int exitStatus) throws Exception {
        postgres.execute("drop table if exists stock, sales; create table stock as select 1000 as n;"
                + " create table sales (sold timestamp default now())");

        Engine.Outcome run = example("lost-updates", "jdbcUrl=" + postgres.jdbcUrl(), "isolation=" + isolation)
                .assertExit(exitStatus);

        JsonNode stock = run.summary().at("/invariants/stock");
        int fall = 1000 - postgres.number("select n from stock");
        int sales = postgres.number("select count(*) from sales");
        assertThat(fall).as("sales that met no other").isBetween(1, 99);
        assertThat(sales).isEqualTo(exitStatus == 0 ? fall : 100);
        assertThat(stock.path("acknowledged").asInt()).isEqualTo(sales);
        assertThat(stock.path("refused").asInt()).isEqualTo(100 - sales);
        assertThat(stock.path("off").asInt()).isEqualTo(sales - fall);
        assertThat(run.total().path("errors").asInt()).isZero();
    }

    @Test
    void aDelayedStandbyGivesStaleReadsAndThePrimaryNone() throws Exception {
        postgres.execute("create table memos as select generate_series(1, 5) as id, 0::bigint as text, 0 as writes");
        String primary = "writeUrl=" + postgres.jdbcUrl();

        try (Postgres standby = postgres.standby("recovery_min_apply_delay=1h")) {
            Engine.Outcome run = example("stale-reads", primary, "readUrl=" + standby.jdbcUrl())
                    .assertExit(1);

            // Each read follows its user's write, of which the standby has applied none.
            assertThat(standby.number("select sum(writes) from memos")).isZero();
            assertThat(run.summary().at("/invariants/memos/staleReads").asInt())
                    .isEqualTo(postgres.number("select sum(writes) from memos"))
                    .isEqualTo(100);
        }
        Engine.Outcome healthy =
                example("stale-reads", primary, "readUrl=" + postgres.jdbcUrl()).assertExit(0);

        assertThat(healthy.summary().at("/invariants/memos/checked").asInt()).isEqualTo(100);
        assertThat(postgres.number("select sum(writes) from memos")).isEqualTo(200);
    }

    @Test
    void withoutSynchronousCommitACrashLosesAcknowledgedWrites() throws Exception {
        Crash crash = crash("off", BRIEF);
        // Once in a thousand times or so, the server has just written its log when it is stopped.
        for (int again = 0; again < 2 && crash.missing().isEmpty(); again++) {
            crash = crash("off", BRIEF);
        }

        assertThat(crash.missing()).isNotEmpty();
        assertThat(crash.run().assertExit(1).findingCodes()).contains("write-lost");
    }

    @Test
    void withSynchronousCommitACrashLosesNothing() throws Exception {
        Crash crash = crash("on", BRIEF);

        crash.run().assertExit(0);
        assertThat(crash.missing()).isEmpty();
    }

    @Tag("release")
    @Test
    void everyUserWritesAgainAfterTheRestart() throws Exception {
        Engine.Outcome run = crash(
                        "on",
                        "proofload.smoke=true",
                        "duration=15",
                        "killAt=3s",
                        "downFor=2s",
                        "writeSql=insert into proofload_writes values ('{id}', '{value}', {user})")
                .run()
                .assertExit(0);

        assertThat(run.summary().at("/faults/0/errors").asInt())
                .isPositive()
                .isEqualTo(run.total().path("errors").asInt());
        assertThat(
                        postgres.number(
                                "select count(distinct writer) from proofload_writes where written > pg_postmaster_start_time()"))
                .isEqualTo(4);
    }

    /** Runs the shipped plan, and requires that it calls lost exactly what the table lacks. */
    private static Crash crash(String synchronousCommit, String... parameters) throws Exception {
        createWritesTable();
        Engine.Outcome run = Engine.run(
                Product.plan("crash-recovery"),
                ArrayUtils.addAll(
                        parameters,
                        "jdbcUrl=" + postgres.jdbcUrl() + "&options=-c%20synchronous_commit=" + synchronousCommit,
                        "killCommand=" + postgres.crashCommand(),
                        "startCommand=" + postgres.startCommand(),
                        "threadCount=4",
                        "rampUpPeriod=0",
                        "settle=100",
                        "recovery=300"));

        Set<String> missing = new HashSet<>();
        Set<String> reported = new HashSet<>();
        Journal.read(run.folder().path().resolve("atomicity.jsonl"), line -> {
            if (line.write() != null && line.write().outcome() == Outcome.ACKNOWLEDGED) {
                missing.add(line.write().id());
            } else if (line.anomaly() != null) {
                reported.add(line.anomaly().id());
            }
        });
        postgres.column("select id from proofload_writes").forEach(missing::remove);
        assertThat(reported).as(run.console()).isEqualTo(missing);
        assertThat(run.summary().at("/atomicity/lost").asInt()).isEqualTo(missing.size());
        assertThat(run.summary().at("/atomicity/unchecked").asInt()).isZero();
        assertThat(run.summary().path("faults")).hasSize(1);
        return new Crash(run, missing);
    }

    private static void createWritesTable() throws SQLException {
        postgres.execute("drop table if exists proofload_writes; create table proofload_writes"
                + " (id text primary key, payload text, writer int, written timestamptz default now())");
    }

    private static Engine.Outcome example(String name, String... parameters) throws Exception {
        return Engine.run(
                EXAMPLES.resolve(name + ".yaml"), ArrayUtils.addAll(parameters, "proofload.smoke=true", "settle=50"));
    }
}
