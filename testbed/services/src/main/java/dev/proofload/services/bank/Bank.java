package dev.proofload.services.bank;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.services.Options;
import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Faults.Fault;
import dev.proofload.services.web.IdempotencyKeys;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Accounts numbered from 1, and transfers between them that are safe to send again with the same {@code Idempotency-Key}.
 * {@code GET /demo/counts} tells how many requests came and how many moved money. One lock guards it all.
 */
public final class Bank {
    private static final int ACCOUNTS = 100;

    private final Map<String, Long> balances = new HashMap<>();
    private final IdempotencyKeys keys = new IdempotencyKeys();
    private final Faults faults;
    private long requests;
    private long transfers;

    private Bank(long balance, Faults faults) {
        this.faults = faults;
        for (int account = 1; account <= ACCOUNTS; account++) {
            balances.put(String.valueOf(account), balance);
        }
    }

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        Bank bank = new Bank(options.number("balance", 1000), Faults.of(options, web));
        web.on("GET", "/accounts/*", bank::read)
                .on("POST", "/transfers", bank::receive)
                .on("GET", "/demo/counts", request -> bank.counts())
                .listen(options.number("port", 8089), WebService.FEW_WORKERS);
    }

    private synchronized Reply read(Request request) {
        String account = request.lastSegment();
        return balances.containsKey(account)
                ? Reply.json(200, Map.of("account", account, "balance", balances.get(account)))
                : Reply.json(404, Map.of("error", "The accounts are 1 to " + ACCOUNTS));
    }

    private synchronized Reply receive(Request request) throws Exception {
        requests++;
        return faults.isPlanted(Fault.IGNORES_KEYS) ? transfer(request) : keys.answerOnce(request, this::transfer);
    }

    private Reply transfer(Request request) {
        JsonNode order = request.json();
        String from = order.path("from").asText();
        String to = order.path("to").asText();
        long amount = order.path("amount").asLong();
        if (!balances.containsKey(from) || !balances.containsKey(to) || amount <= 0) {
            return Reply.json(400, Map.of("error", "Give two accounts as from and to, and an amount above 0"));
        }
        if (balances.get(from) < amount) {
            return Reply.json(422, Map.of("error", "The balance is too low"));
        }
        balances.merge(from, -amount, Long::sum);
        if (!faults.strikes(Fault.HALF_TRANSFER)) {
            balances.merge(to, amount, Long::sum);
        }
        return Reply.json(201, Map.of("transfer", ++transfers));
    }

    private synchronized Reply counts() {
        long total = balances.values().stream().mapToLong(Long::longValue).sum();
        return Reply.json(200, Map.of("requests", requests, "transfers", transfers, "total", total));
    }
}
