package dev.proofload.invariants.check;

import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * For each key, the newest write that a read must not fall behind: of those that the reading engine saw acknowledged or read
 * more than staleAfter ago, the one that began last. Writes of different engines cannot be ordered, so there is one for each
 * engine that writes. Events must come in the order of their engine's clock. For one thread.
 */
final class KnownWrites {
    private static final int WRITE = 0;
    private static final int WITNESS = 1;
    private static final int SINCE = 2;
    private static final int BYTES_PER_WAITING = 48;

    private final CheckContext context;
    private final RegisterWrites writes;
    private final DigestTable newest;
    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private int mostWaiting;

    /** The witness is the write's own operation, or a read of it, which ended at that time. */
    record Known(int write, long witness, long since) {}

    private record Waiting(int row, int write, long witness, long since) {}

    KnownWrites(CheckContext context, RegisterWrites writes) {
        this.context = context;
        this.writes = writes;
        newest = new DigestTable(3, context.budget);
    }

    void learn(Digest key, int write, RecordedOperation witness) {
        if (!writes.becomesKnown(write, witness.engine())) {
            return;
        }
        Digest place = place(key, writes.engine(write));
        int row = newest.find(place);
        if (row == DigestTable.NONE) {
            row = newest.add(place);
            newest.set(row, WRITE, DigestTable.NONE);
        }
        advanceTo(witness.engine(), witness.ended());
        waiting.addLast(new Waiting(row, write, witness.id(), witness.ended()));
        if (waiting.size() > mostWaiting) {
            mostWaiting++;
            context.budget.take(BYTES_PER_WAITING);
        }
    }

    /** Call as the read begins. */
    List<Known> before(RecordedOperation read, Digest key) {
        advanceTo(read.engine(), read.began());
        List<Known> known = new ArrayList<>(1);
        for (int writer = 0; writer < context.histories().engines(); writer++) {
            int row = newest.find(place(key, writer));
            if (row != DigestTable.NONE
                    && isKnownOn(read.engine(), row)
                    && isDue(newest.get(row, SINCE), read.began())) {
                known.add(new Known((int) newest.get(row, WRITE), newest.get(row, WITNESS), newest.get(row, SINCE)));
            }
        }
        return known;
    }

    private void advanceTo(int engine, long now) {
        while (!waiting.isEmpty()) {
            Waiting next = waiting.getFirst();
            if (RecordedOperation.engineOf(next.witness()) == engine) {
                if (!isDue(next.since(), now)) {
                    return;
                }
                int row = next.row();
                if (!isKnownOn(engine, row)
                        || writes.began(next.write()) > writes.began((int) newest.get(row, WRITE))) {
                    newest.set(row, WRITE, next.write());
                    newest.set(row, WITNESS, next.witness());
                    newest.set(row, SINCE, next.since());
                }
            }
            waiting.removeFirst();
        }
    }

    /** A row may be left from the engine before. */
    private boolean isKnownOn(int engine, int row) {
        return newest.get(row, WRITE) != DigestTable.NONE
                && RecordedOperation.engineOf(newest.get(row, WITNESS)) == engine;
    }

    private boolean isDue(long since, long now) {
        return now - since > context.rule.staleAfter().toNanos();
    }

    private static Digest place(Digest key, int writer) {
        return new Digest(key.high(), key.low() + writer);
    }
}
