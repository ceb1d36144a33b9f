package dev.proofload.system.atomicity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.testing.WebServer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A coordinator of two PostgreSQL databases. After some sound writes, each further one stalls at another point between
 * the phases, and when all its users are stalled the process dies without any clean-up.
 */
public final class DyingCoordinator {
    static final int SOUND = 12;
    static final int USERS = 6;

    private DyingCoordinator() {}

    public static void main(String[] databases) throws Exception {
        AtomicInteger writes = new AtomicInteger();
        CountDownLatch stalled = new CountDownLatch(USERS);
        String url = new WebServer().page("/", 200, exchange -> {
            JsonNode write = new ObjectMapper().readTree(exchange.getRequestBody());
            long id = write.path("id").asLong();
            int number = writes.incrementAndGet();
            // The second is named as the driver names an XA branch, so that XA recovery finds it.
            String first = "'tx-" + id + "'";
            String second = "'1_" + Base64.getEncoder().encodeToString(("tx-" + id).getBytes(StandardCharsets.UTF_8))
                    + "_MQ=='";
            try (Connection orders = DriverManager.getConnection(databases[0]);
                    Connection payments = DriverManager.getConnection(databases[1])) {
                run(
                        orders,
                        "begin; insert into orders values (" + id + ", '"
                                + write.path("value").asLong() + "'); prepare transaction " + first);
                run(payments, "begin; insert into payments values ('" + id + "', 9.50); prepare transaction " + second);
                int point = number <= SOUND ? -1 : number % USERS;
                if (point != 0) {
                    run(orders, (point == 1 ? "rollback" : "commit") + " prepared " + first);
                }
                if (point < 0 || point > 3) {
                    run(payments, (point < 0 ? "commit" : "rollback") + " prepared " + second);
                }
                if (point >= 0) {
                    stalled.countDown();
                    new CountDownLatch(1).await();
                }
                return "committed";
            }
        });
        System.out.println(url + " ready");
        stalled.await(5, TimeUnit.MINUTES);
        Runtime.getRuntime().halt(137);
    }

    static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
