package dev.proofload.atomicity.check;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Checks one write on its user's own thread, for debugging. It shares nothing with the other checks. */
public final class SpotCheck {
    private static final long PAUSE_MILLIS = 50;

    private SpotCheck() {}

    /** Waits up to {@code settle} for the write to stand as it should, and otherwise tells its history. */
    public static Optional<String> complaint(
            Write write, boolean retried, Stores stores, long settle, Time time, BooleanSupplier stopping) {
        WriteHistory history = new WriteHistory(write);
        while (true) {
            boolean last = time.now() - write.answered() > settle;
            List<Reading> readings = Sweep.column(stores.round(false).read(List.of(write)), 0);
            Set<Presence> held = EnumSet.noneOf(Presence.class);
            for (int participant = 0; participant < readings.size(); participant++) {
                held.add(readings.get(participant).presence());
                history.add(stores.names().get(participant), readings.get(participant));
            }
            WriteStatus status = WriteStatus.of(write.outcome(), retried, false, held);
            if (status == WriteStatus.EVERYWHERE || status == WriteStatus.NOWHERE || stopping.getAsBoolean()) {
                return Optional.empty();
            } else if (last) {
                return Optional.of(status.key() + ": " + status.evidence() + ".\n" + history.describe(""));
            }
            time.pause(PAUSE_MILLIS);
        }
    }
}
