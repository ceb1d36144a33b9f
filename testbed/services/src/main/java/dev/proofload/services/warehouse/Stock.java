package dev.proofload.services.warehouse;

import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Faults.Fault;
import dev.proofload.services.web.Reply;
import java.util.Map;

/**
 * One item, sold a piece at a time with a ticket for each. A planted fault gives the result of a race between two buyers
 * without needing one, so it strikes under any load. One lock guards it all.
 */
final class Stock {
    private final String item;
    private final int full;
    private final Faults faults;
    private long left;
    private long sold;
    private long lastTicket;

    Stock(String item, int full, Faults faults) {
        this.item = item;
        this.full = full;
        this.faults = faults;
        left = full;
    }

    synchronized Reply read() {
        return Reply.json(200, Map.of("item", item, "left", left, "sold", sold));
    }

    synchronized Reply restock() {
        left = full;
        sold = 0;
        return read();
    }

    synchronized Reply buy() {
        if (left <= 0 && !faults.strikes(Fault.OVERSOLD)) {
            return Reply.json(409, Map.of("error", "Sold out"));
        }
        sold++;
        if (!faults.strikes(Fault.LOST_UPDATE)) {
            left--;
        }
        if (!faults.strikes(Fault.DUPLICATE_TICKET)) {
            lastTicket++;
        }
        return Reply.json(200, Map.of("ticket", item + "-" + lastTicket, "left", left));
    }
}
