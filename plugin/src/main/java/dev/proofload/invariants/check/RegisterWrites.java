package dev.proofload.invariants.check;

import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import dev.proofload.stores.Outcome;
import java.util.List;

/** A register's writes, by key and value. A write is a row's number. For one thread. */
final class RegisterWrites {
    private static final int OPERATION = 0;
    private static final int BEGAN = 1;
    private static final int ENDED = 2;

    /** The origin in its lowest byte; above that, one more than the latest engine that knows of the write. */
    private static final int STATE = 3;

    private static final List<Origin> ORIGINS = List.of(Origin.values());

    private final DigestTable rows;

    /** Where a value comes from. */
    enum Origin {
        ACKNOWLEDGED,
        REFUSED,
        UNKNOWN,
        BEFORE_THE_RUN,
        /** More than one write may have stored it, so a read of it names none. */
        REPEATED
    }

    RegisterWrites(MemoryBudget budget) {
        rows = new DigestTable(4, budget);
    }

    void add(Digest value, RecordedOperation write) {
        Origin origin = write.outcome() == Outcome.ACKNOWLEDGED
                ? Origin.ACKNOWLEDGED
                : write.outcome() == Outcome.REFUSED ? Origin.REFUSED : Origin.UNKNOWN;
        int row = place(value, origin, write.id());
        if (row != DigestTable.NONE) {
            rows.set(row, BEGAN, write.began());
            rows.set(row, ENDED, write.ended());
        }
    }

    /** The plan's set-up may have written it, and then it is that write's. */
    void addFirstValue(Digest value) {
        int row = find(value);
        if (row == DigestTable.NONE || origin(row) == Origin.REFUSED) {
            place(value, Origin.BEFORE_THE_RUN, -1);
        }
    }

    int find(Digest value) {
        return rows.find(value);
    }

    Origin origin(int write) {
        return write == DigestTable.NONE ? Origin.BEFORE_THE_RUN : ORIGINS.get((int) rows.get(write, STATE) & 0xff);
    }

    long operation(int write) {
        return rows.get(write, OPERATION);
    }

    int engine(int write) {
        return RecordedOperation.engineOf(operation(write));
    }

    long began(int write) {
        return rows.get(write, BEGAN);
    }

    long ended(int write) {
        return rows.get(write, ENDED);
    }

    /** True only the first time for each engine. Engines must come one after another. */
    boolean becomesKnown(int write, int engine) {
        long before = rows.get(write, STATE);
        long after = (before & 0xff) | (engine + 1L) << 8;
        rows.set(write, STATE, after);
        return before != after;
    }

    /** The row that this write now has. A refused write stored nothing, so it gives way to any other of its value. */
    private int place(Digest value, Origin origin, long operation) {
        int row = rows.find(value);
        if (row == DigestTable.NONE) {
            row = rows.add(value);
        } else if (origin == Origin.REFUSED || operation(row) == operation) {
            return DigestTable.NONE;
        } else if (origin(row) != Origin.REFUSED) {
            rows.set(row, STATE, ORIGINS.indexOf(Origin.REPEATED));
            return DigestTable.NONE;
        }
        rows.set(row, STATE, ORIGINS.indexOf(origin));
        rows.set(row, OPERATION, operation);
        return row;
    }
}
