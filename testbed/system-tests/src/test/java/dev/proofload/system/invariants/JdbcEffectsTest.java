package dev.proofload.system.invariants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JMeter's JDBC Request against H2, in this JVM. */
class JdbcEffectsTest {
    private static final String PLAN = """
            proofload: 1
            parameters: {database: '%s'}
            elements:
              - element: JDBCDataSource
                gui: TestBeanGUI
                properties: {dataSource: db, dbUrl: '${database}', driver: org.h2.Driver, poolMax: '0', timeout: '10000', trimInterval: '60000', autocommit: true,
                  transactionIsolation: DEFAULT, connectionAge: '5000', username: '', password: '', checkQuery: '', keepAlive: false}
            invariants:
              - {name: sales, kind: counter, keys: 1..2, read: {type: jdbc, url: '${database}', query: 'select count(*) from sales where item = {key}'}}
              - {name: stock, kind: counter, keys: 1..2, min: 0, read: {type: jdbc, url: '${database}', query: 'select id, n from stock'}}
              - {name: rest, kind: unique}
              - {name: memo, kind: register}
            steps:
              - element: JDBCSampler
                gui: TestBeanGUI
                properties: {dataSource: db, queryType: Select Statement, query: 'select n from final table (update stock set n = n - 1 where id = 1)'}
                abortCodes: 23513
                effects:
                  - {invariant: stock, key: 1, add: -1}
                  - {invariant: rest, claim: column n}
              - element: JDBCSampler
                gui: TestBeanGUI
                properties: {dataSource: db, queryType: Update Statement, query: "insert into sales values ('${idempotencyKey}', 2)"}
                retry: {twice: 50%%, inFlightCodes: 23505}
                effects: {invariant: sales, key: 2, add: 1}
              - element: JDBCSampler
                gui: TestBeanGUI
                properties: {dataSource: db, queryType: Update Statement, query: 'update memo set text = ${writeValue}'}
                abortText: ^0 updates
                effects: {invariant: memo, write: '${writeValue}'}
              - element: JDBCSampler
                gui: TestBeanGUI
                properties: {dataSource: db, queryType: Select Statement, query: select text from memo, variableNames: text}
                effects: {invariant: memo, read: '${text_1}'}
            """;

    @ParameterizedTest
    @CsvSource({"primary key,0", "not null,6"})
    void aRequestThatIsSentTwiceIsDoubledUnlessItsKeyIsUnique(String constraint, int doubled, @TempDir Path folder)
            throws Exception {
        String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=60000";
        try (Connection database = DriverManager.getConnection(url);
                Statement sql = database.createStatement()) {
            sql.execute("create table stock (id int, n int check (n >= 0)); insert into stock values (1, 10), (2, 5);"
                    + " create table memo (text bigint); insert into memo values (0);"
                    + " create table sales (id varchar " + constraint + ", item int)");
            Path plan = Files.writeString(folder.resolve("plan.yaml"), PLAN.formatted(url));

            Engine.Outcome run = Engine.run(plan, "proofload.smoke=true", "settle=20", "threadCount=1", "loops=12")
                    .assertExit(doubled == 0 ? 0 : 1);

            assertThat(Stream.of(
                                    "stock/acknowledged",
                                    "stock/refused",
                                    "stock/off",
                                    "rest/checked",
                                    "memo/checked",
                                    "sales/resent",
                                    "sales/off")
                            .map(figure ->
                                    run.summary().at("/invariants/" + figure).asInt()))
                    .as(run.console())
                    .containsExactly(10, 2, 0, 10, 12, 6, doubled);
            try (ResultSet sales = sql.executeQuery("select count(*) from sales")) {
                sales.next();
                assertThat(sales.getInt(1)).isEqualTo(12 + doubled);
            }
        }
    }
}
