package dev.proofload.atomicity.check;

import dev.proofload.stores.LongTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The final sweep. It reads every write of the history, since a store that was wiped shows nowhere else, then rereads
 * those that are not rightly everywhere until a round that began {@code recovery} after the last change finds none.
 */
public final class Sweep {
    private static final int CHUNK = 2000;
    private static final int MOST_OPEN_IN_MEMORY = 20_000;
    private static final long SHORTEST_PAUSE_MILLIS = 20;

    /** Every attempt in the order of its reply. It can be gone through any number of times. */
    public interface History {
        void replay(Consumer<Write> reader);
    }

    private final CheckerState checkerState;
    private final History history;
    private final Time time;
    private List<Write> openWrites = new ArrayList<>();
    private long open;
    private long lastChange;
    private boolean changed;

    private Sweep(CheckerState checkerState, History history, Time time) {
        this.checkerState = checkerState;
        this.history = history;
        this.time = time;
    }

    public static SweepCounts run(CheckerState checkerState, History history, Time time) {
        history.replay(
                write -> checkerState.keep(write, checkerState.writeState(write).attempted(write.outcome())));
        Sweep sweep = new Sweep(checkerState, history, time);
        boolean quiet = sweep.untilQuiet();
        return new SweepCounts(checkerState, sweep::eachWrite, quiet);
    }

    static List<Reading> column(List<List<Reading>> readings, int index) {
        List<Reading> column = new ArrayList<>(readings.size());
        readings.forEach(row -> column.add(row.get(index)));
        return column;
    }

    private boolean untilQuiet() {
        lastChange = time.now();
        round(this::eachWrite);
        lastChange = time.now();
        long began = lastChange;
        long recovery = checkerState.settleTimes.recovery();
        while (open > 0) {
            long now = time.now();
            long pause = Math.min(Math.min(recovery / 5, (now - began) / 4), lastChange + recovery - now);
            time.pause(Math.max(SHORTEST_PAUSE_MILLIS, pause));
            long started = time.now();
            round(open == openWrites.size() ? openWrites::forEach : this::eachWrite);
            if (changed) {
                lastChange = time.now();
            } else if (started - lastChange >= recovery) {
                return true;
            }
            if (changed && open > 0 && started - began > checkerState.settleTimes.utmost()) {
                return false;
            }
        }
        return true;
    }

    /** Each write once. Of a retried one, the first attempt that was told its final outcome stands for it. */
    private void eachWrite(Consumer<Write> reader) {
        LongTable visited = new LongTable();
        history.replay(write -> {
            WriteState writeState = checkerState.writeState(write);
            if (!writeState.isRetried()) {
                reader.accept(write);
            } else if (write.outcome() == writeState.outcome() && visited.get(write.identity()) == 0) {
                visited.put(write.identity(), 1);
                reader.accept(write);
            }
        });
    }

    private void round(History writes) {
        Stores.Round round = checkerState.stores.round(true);
        openWrites = new ArrayList<>();
        open = 0;
        changed = false;
        List<Write> chunk = new ArrayList<>();
        writes.replay(write -> {
            if (checkerState.writeState(write).status(checkerState.participants) != WriteStatus.EVERYWHERE
                    && checkerState.stores.tracers(write) > 0) {
                chunk.add(write);
            }
            if (chunk.size() == CHUNK) {
                read(round, chunk);
            }
        });
        read(round, chunk);
        checkerState.checkListener.open(open);
    }

    private void read(Stores.Round round, List<Write> chunk) {
        List<List<Reading>> readings = chunk.isEmpty() ? List.of() : round.read(List.copyOf(chunk));
        for (int index = 0; index < chunk.size(); index++) {
            Write write = chunk.get(index);
            WriteState before = checkerState.writeState(write);
            WriteState after = checkerState.observe(write, before, column(readings, index), lastChange, true);
            checkerState.keep(write, after);
            for (int participant = 0; participant < checkerState.participants; participant++) {
                changed |= before.lastKnown(participant) != after.lastKnown(participant);
            }
            if (after.status(checkerState.participants) != WriteStatus.EVERYWHERE && ++open <= MOST_OPEN_IN_MEMORY) {
                openWrites.add(write);
            }
        }
        chunk.clear();
    }
}
