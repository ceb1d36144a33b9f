package dev.proofload.services.store;

import dev.proofload.services.Options;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.WebService;
import java.util.Locale;

/**
 * The planted fault: {@code --fault=NAME} strikes on every {@code --faultEvery}-th chance. While running,
 * {@code POST /demo/fault?name=NAME&every=N} changes it and {@code GET /demo/fault} tells how often it struck. Safe for
 * any thread.
 */
public final class Faults {
    /** In turn those of the coordinator, the stores, the warehouse, the bank and the ledger. */
    public enum Fault {
        NONE,
        LOST,
        PARTIAL,
        ABORTED_VISIBLE,
        DIVERGENT,
        DUPLICATE,
        IN_DOUBT,
        /** No defect: a write is rightly aborted. */
        REFUSED,
        PREPARED_VISIBLE,
        COMMIT_DROPPED,
        ABORT_IGNORED,
        COMMITS_TWICE,
        COMMITS_UNPREPARED,
        NO_LOCKS,
        LOST_UPDATE,
        OVERSOLD,
        DUPLICATE_TICKET,
        STALE_CACHE,
        IGNORES_KEYS,
        HALF_TRANSFER,
        WRITE_BEHIND
    }

    private Fault planted = Fault.NONE;
    private int every = 1;
    private long chances;

    public static Faults of(Options options, WebService web) {
        Faults faults = new Faults();
        faults.plant(options.text("fault", "none"), options.number("faultEvery", 10));
        web.on("GET", "/demo/fault", request -> Reply.json(200, faults.strikes()));
        web.on("POST", "/demo/fault", request -> {
            faults.plant(request.query("name"), Integer.parseInt(request.query("every")));
            return Reply.text(200, "planted");
        });
        return faults;
    }

    /** Call it once for each chance of this fault. */
    public synchronized boolean strikes(Fault fault) {
        return fault == planted && ++chances % every == 0;
    }

    /** For a fault that holds all the time. */
    public synchronized boolean isPlanted(Fault fault) {
        return fault == planted;
    }

    private synchronized long strikes() {
        return chances / every;
    }

    private synchronized void plant(String name, int period) {
        planted = Fault.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
        every = Math.max(1, period);
        chances = 0;
    }
}
