package dev.proofload.services.warehouse;

import dev.proofload.services.Options;
import dev.proofload.services.store.Faults;
import dev.proofload.services.web.IdempotencyKeys;
import dev.proofload.services.web.WebService;
import java.io.IOException;
import java.util.List;

/** State that all users share: the stock of two items, and memos. */
public final class Warehouse {
    private Warehouse() {}

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        Faults faults = Faults.of(options, web);
        IdempotencyKeys keys = new IdempotencyKeys();
        for (String item : List.of("bolts", "nuts")) {
            Stock stock = new Stock(item, options.number("stock", 500), faults);
            web.on("GET", "/stock/" + item, request -> stock.read())
                    .on("POST", "/stock/" + item + "/buy", request -> keys.answerOnce(request, first -> stock.buy()))
                    .on("POST", "/stock/" + item + "/restock", request -> stock.restock());
        }
        Memos memos = new Memos(faults);
        web.on("PUT", "/memo/*", memos::write)
                .on("GET", "/memo/*", memos::read)
                .listen(options.number("port", 8088), WebService.FEW_WORKERS);
    }
}
