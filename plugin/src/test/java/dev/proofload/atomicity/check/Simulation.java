package dev.proofload.atomicity.check;

import dev.proofload.stores.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongFunction;

/** Participants whose holdings are known functions of a simulated clock, with the real checker run against them. */
final class Simulation implements Stores, Time, CheckListener {
    static final long SETTLE = 200;
    static final long RECOVERY = 1000;

    final List<Write> attempts = new ArrayList<>();
    final Map<Integer, Listing> listings = new HashMap<>();
    final List<long[]> visible = new ArrayList<>();
    private final Map<String, List<LongFunction<Presence>>> truth = new HashMap<>();
    private final List<String> names;
    private final Random random;
    private long now;
    boolean shaky;
    int skipped;

    Simulation(int participants, Random random) {
        this.names = List.of("a", "b", "c").subList(0, participants);
        this.random = random;
    }

    static LongFunction<Presence> always(Presence presence) {
        return time -> presence;
    }

    /** Absent, then prepared, then as it ends. */
    static LongFunction<Presence> phases(long prepared, long decided, Presence end) {
        return time -> time >= decided ? end : time >= prepared ? Presence.PREPARED : Presence.ABSENT;
    }

    @SafeVarargs
    final String write(long answered, Outcome outcome, LongFunction<Presence>... held) {
        return write(answered, outcome, List.of(held));
    }

    String write(long answered, Outcome outcome, List<LongFunction<Presence>> held) {
        String id = "w" + truth.size();
        truth.put(id, held);
        attempt(id, answered, outcome);
        return id;
    }

    void attempt(String id, long answered, Outcome outcome) {
        attempts.add(new Write(id, id, "v" + id, Map.of(), 1, 1, answered - 5, answered, outcome, "simulated"));
    }

    /** The load lasts until the last answer, or until the given time if that is later. */
    SweepCounts check(long loadEnd) {
        attempts.sort(Comparator.comparingLong(Write::answered));
        CheckerState checkerState = new CheckerState(this, new SettleTimes(SETTLE, RECOVERY), this);
        LiveChecks watch = new LiveChecks(checkerState, this);
        Queue<Write> coming = new ArrayDeque<>(attempts);
        BlockingQueue<Write> fresh = new LinkedBlockingQueue<>();
        while (!coming.isEmpty() || now < loadEnd) {
            pause(shaky ? random.nextInt(300) : 10);
            while (!coming.isEmpty() && coming.peek().answered() <= now) {
                fresh.add(coming.remove());
            }
            watch.step(fresh);
        }
        return Sweep.run(checkerState, attempts::forEach, this);
    }

    @Override
    public Round round(boolean afterLoad) {
        return writes -> {
            List<List<Reading>> rows = new ArrayList<>();
            for (int participant = 0; participant < names.size(); participant++) {
                List<Reading> row = new ArrayList<>();
                for (Write write : writes) {
                    long started = now;
                    pause(shaky ? random.nextInt(20) : 0);
                    Presence held = truth.get(write.id()).get(participant).apply(now);
                    pause(shaky ? random.nextInt(20) : 0);
                    boolean failed = shaky && !afterLoad && random.nextInt(10) == 0;
                    row.add(new Reading(failed ? Presence.UNREADABLE : held, "", started, now));
                }
                rows.add(row);
            }
            return rows;
        };
    }

    @Override
    public void visible(long atLeast, long atMost) {
        visible.add(new long[] {atLeast, atMost});
    }

    @Override
    public void skipped(int writes) {
        skipped += writes;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public boolean canTrace(Write write, int participant) {
        return true;
    }

    @Override
    public int allowance() {
        return shaky ? random.nextInt(5) : 1000;
    }

    @Override
    public Optional<Listing> listing(int participant) {
        return Optional.ofNullable(listings.get(participant));
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void pause(long millis) {
        now += millis;
    }
}
