package dev.proofload.bench.invariants;

import dev.proofload.bench.ForkedServer;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.StringUtils;

/** Sells bolts and nuts at once, and counts them. */
public final class StockServer {
    private StockServer() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (WebServer server = new WebServer()) {
            for (String item : List.of("bolts", "nuts")) {
                AtomicLong left = new AtomicLong(1_000_000_000);
                server.page("/buy/" + item, 200, exchange -> Long.toString(left.decrementAndGet()));
                server.page("/stock/" + item, 200, exchange -> left.toString());
            }
            ForkedServer.serve(StringUtils.chop(server.page("/", 404, exchange -> "")));
        }
    }
}
