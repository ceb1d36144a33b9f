package dev.proofload.system.invariants;

import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.StringUtils;

/** A stock, numbered tickets and a memo, with a plan that has an invariant of each kind on them. */
public final class TicketShop implements AutoCloseable {
    private static final String PLAN = """
            proofload: 1
            http: {base: "%1$s"}
            load: {threadCount: 4, rampUpPeriod: 0, loops: 25}
            invariants:
              - {name: stock, kind: counter, keys: [bolts], settle: 200ms, read: {url: "%1$s/stock/{key}", valuePath: $.left}}
              - {name: tickets, kind: unique}
              - {name: memo, kind: register}
            steps:
              - name: Buy
                post: /buy
                effects:
                  - {invariant: stock, key: bolts, add: -1}
                  - {invariant: tickets, claim: $.ticket}
              - name: Write memo
                put: /memo
                body: ${writeValue}
                effects: [{invariant: memo, key: a, write: "${writeValue}"}]
              - name: Read memo
                get: /memo
                effects: [{invariant: memo, key: a, read: $.text}]
            """;

    private final WebServer server = new WebServer();
    private final AtomicInteger purchases = new AtomicInteger();
    private final String url;

    /** The purchase of that number repeats the one before it: it takes no stock, and gets the same ticket. 0 is none. */
    public TicketShop(int lostPurchase) throws IOException {
        AtomicInteger left = new AtomicInteger(1_000_000);
        AtomicReference<String> memo = new AtomicReference<>("");
        server.page("/stock/bolts", 200, exchange -> "{\"left\":" + left + "}");
        server.page("/buy", 200, exchange -> {
            int number = purchases.incrementAndGet();
            left.addAndGet(number == lostPurchase ? 0 : -1);
            return "{\"ticket\":\"T" + (number == lostPurchase ? number - 1 : number) + "\"}";
        });
        url = StringUtils.removeEnd(
                server.page("/memo", 200, exchange -> {
                    if (exchange.getRequestMethod().equals("PUT")) {
                        memo.set(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                    }
                    return "{\"text\":\"" + memo + "\"}";
                }),
                "/memo");
    }

    /** Each of its 100 loops makes one purchase. */
    public Path plan() throws IOException {
        return Files.writeString(Product.scratch("shop").resolve("shop.yaml"), PLAN.formatted(url));
    }

    public int purchases() {
        return purchases.get();
    }

    @Override
    public void close() {
        server.close();
    }
}
