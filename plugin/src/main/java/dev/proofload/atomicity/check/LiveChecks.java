package dev.proofload.atomicity.check;

import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;

/**
 * The checks beside the load. They follow as many writes as the cap on reads allows, from the reply until the write is
 * everywhere, and leave the others to the final sweep: a write that queued for its first read would time the checker,
 * not the system. They count no anomaly, since any may still heal. One thread calls it.
 */
public final class LiveChecks {
    public static final int MOST_FOLLOWED = 10_000;
    private static final long SOONEST_REREAD_MILLIS = 10;

    private final CheckerState checkerState;
    private final Time time;
    private final Queue<Followed> followed = new PriorityQueue<>(Comparator.comparingLong(one -> one.due));

    private static final class Followed {
        private final Write write;
        private WriteState writeState;
        private long firstSeen;
        private long due;
        private boolean read;
        private boolean skipped;

        Followed(Write write) {
            this.write = write;
            this.writeState = WriteState.NONE.attempted(write.outcome());
        }
    }

    public LiveChecks(CheckerState checkerState, Time time) {
        this.checkerState = checkerState;
        this.time = time;
    }

    /** Reads what is due, then the newest of the fresh writes. While no read is allowed, it leaves them in the queue. */
    public void step(BlockingQueue<Write> fresh) {
        int allowance = checkerState.stores.allowance();
        if (allowance == 0) {
            return;
        }
        List<Followed> batch = new ArrayList<>();
        long now = time.now();
        while (batch.size() < allowance && !followed.isEmpty() && followed.element().due <= now) {
            batch.add(followed.remove());
        }
        admit(fresh, Math.min(allowance, MOST_FOLLOWED - followed.size()) - batch.size(), batch);
        if (batch.isEmpty()) {
            return;
        }
        List<List<Reading>> readings = checkerState
                .stores
                .round(false)
                .read(batch.stream().map(one -> one.write).toList());
        for (int index = 0; index < batch.size(); index++) {
            follow(batch.get(index), Sweep.column(readings, index));
        }
    }

    public int size() {
        return followed.size();
    }

    /** Whether an acknowledged write is on its way and not yet overdue. */
    public boolean isWaiting() {
        long now = time.now();
        return followed.stream()
                .anyMatch(one -> one.write.outcome() == Outcome.ACKNOWLEDGED
                        && now - one.write.answered() <= checkerState.settleTimes.settle());
    }

    private void admit(BlockingQueue<Write> fresh, int room, List<Followed> batch) {
        List<Write> arrived = new ArrayList<>();
        fresh.drainTo(arrived);
        int skipped = Math.max(0, arrived.size() - room);
        for (Write write : arrived.subList(skipped, arrived.size())) {
            if (checkerState.stores.canTrace(write)) {
                batch.add(new Followed(write));
                if (write.outcome() != Outcome.REFUSED) {
                    checkerState.startTiming(write);
                }
            } else {
                skipped++;
            }
        }
        checkerState.checkListener.skipped(skipped);
    }

    private void follow(Followed one, List<Reading> readings) {
        Write write = one.write;
        boolean seenBefore = one.writeState.wasSeen();
        one.writeState = checkerState.observe(write, one.writeState, readings, one.firstSeen, false);
        long now = time.now();
        if (!seenBefore) {
            one.firstSeen = now;
        }
        if (one.writeState.wasSuspect() || (one.writeState.wasSeen() && write.outcome() == Outcome.UNKNOWN)) {
            checkerState.keep(write, checkerState.writeState(write).withMemoryOf(one.writeState));
        }
        long age = now - write.answered();
        WriteStatus status = one.writeState.status(checkerState.participants);
        long followFor = status.isAnomaly() ? checkerState.settleTimes.utmost() : checkerState.settleTimes.settle();
        boolean unseen = status == WriteStatus.UNCHECKED && age > followFor;
        if (!one.skipped && !one.writeState.wasSuspect() && (unseen || missedTheDeadline(one, status, readings))) {
            one.skipped = true;
            checkerState.checkListener.skipped(1);
        }
        one.read = true;
        if (status == WriteStatus.EVERYWHERE || age > followFor) {
            checkerState.stopTiming(write);
        } else {
            // Each wait is a share of the age, so that a time is known to that share however long it is.
            one.due = now + Math.max(SOONEST_REREAD_MILLIS, status.isAnomaly() ? age / 4 : 2 * age);
            followed.add(one);
        }
    }

    /** The first read came only after settle, or a later one proved nothing, as an absence from a listing does not. */
    private boolean missedTheDeadline(Followed one, WriteStatus status, List<Reading> readings) {
        long deadline = one.write.answered() + checkerState.settleTimes.settle();
        return one.write.outcome() == Outcome.ACKNOWLEDGED
                && (!one.read || status != WriteStatus.EVERYWHERE)
                && readings.stream().allMatch(reading -> reading.started() > deadline);
    }
}
