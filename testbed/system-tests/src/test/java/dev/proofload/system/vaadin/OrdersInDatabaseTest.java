package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the run reports is what the database holds. */
class OrdersInDatabaseTest {
    private static final int USERS = 20;
    private static final int LOOPS = 3;

    @Test
    void twentyUsersInThreeLoopsLeaveSixtyOrdersInH2() throws Exception {
        String url = "jdbc:h2:file:" + Product.scratch("h2").resolve("bookstore") + ";WRITE_DELAY=0;USER=shop";
        createOrders(url);
        assertOrders(url);
    }

    @Test
    void twentyUsersInThreeLoopsLeaveSixtyOrdersInPostgres() throws Exception {
        try (Postgres postgres = new Postgres()) {
            createOrders(postgres.jdbcUrl());
            assertOrders(postgres.jdbcUrl());
        }
    }

    private static void createOrders(String url) throws Exception {
        try (RunningDemo demo = Demos.start("bookstore", "--spring.datasource.url=" + url)) {
            JsonNode labels = Bookstore.run(
                            "order-creation", demo, "threadCount=" + USERS, "loops=" + LOOPS, "rampUpPeriod=1")
                    .assertExit(0)
                    .summary()
                    .path("labels");
            assertThat(labels.at("/Add order line/count").asInt()).isEqualTo(180);
            assertThat(List.of(
                            "Open login",
                            "Log in",
                            "Open order list",
                            "Open order editor",
                            "Choose customer",
                            "Save order",
                            "Log out"))
                    .allSatisfy(
                            label -> assertThat(labels.path(label).path("count").asInt())
                                    .as(label)
                                    .isEqualTo(60));
        }
    }

    private static void assertOrders(String url) throws SQLException {
        List<String> expected = IntStream.rangeClosed(1, USERS)
                .boxed()
                .flatMap(user ->
                        Collections.nCopies(LOOPS, "user" + user + " customer " + ((user - 1) % 10 + 1) + " lines 3")
                                .stream())
                .toList();
        List<String> found = new ArrayList<>();
        try (Connection database = DriverManager.getConnection(url);
                Statement statement = database.createStatement();
                ResultSet orders = statement.executeQuery("""
                        select created_by, customer_id, (select count(*) from order_line where order_id = o.id)
                        from book_order o where created_by <> 'import'
                        """)) {
            while (orders.next()) {
                found.add(orders.getString(1) + " customer " + orders.getInt(2) + " lines " + orders.getInt(3));
            }
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(expected);
    }
}
