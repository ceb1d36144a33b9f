package dev.proofload.services.platform;

import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Faults.Fault;
import dev.proofload.services.store.Store;
import java.util.concurrent.locks.ReentrantLock;

/** Writes to two stores by two-phase commit, one transaction at a time and in the order they came. */
final class Coordinator {
    private final StoreClient first;
    private final StoreClient second;
    private final Faults faults;
    private final ReentrantLock turn = new ReentrantLock(true);
    private long transactions;

    Coordinator(StoreClient first, StoreClient second, Faults faults) {
        this.first = first;
        this.second = second;
        this.faults = faults;
    }

    /** True tells the client that it committed, and false that it aborted. */
    boolean write(Store.Reading reading) {
        turn.lock();
        try {
            return transact("t" + ++transactions, reading);
        } finally {
            turn.unlock();
        }
    }

    private boolean transact(String transaction, Store.Reading reading) {
        Store.Reading copy = faults.strikes(Fault.DIVERGENT)
                ? new Store.Reading(-reading.sensorId(), reading.temperature())
                : reading;
        boolean agreed = first.prepare(transaction, reading)
                && second.prepare(transaction, copy)
                && !faults.strikes(Fault.REFUSED);
        boolean commit = agreed && !faults.strikes(Fault.LOST);
        first.decide(transaction, commit);
        if (!faults.strikes(Fault.IN_DOUBT)) {
            second.decide(transaction, commit && !faults.strikes(Fault.PARTIAL));
        }
        if (faults.strikes(Fault.DUPLICATE)) {
            second.create(reading);
        }
        return agreed && !faults.strikes(Fault.ABORTED_VISIBLE);
    }
}
