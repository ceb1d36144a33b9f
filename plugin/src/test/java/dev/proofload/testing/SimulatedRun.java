package dev.proofload.testing;

import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.HistoryWriter;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.StoredText;
import dev.proofload.stores.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Users on one to three engines against a {@link SimulatedStore}, all decided by a seed. Requests and replies are delayed
 * and lost, the store crashes, users retry, send twice and die, and values turn secret. Time moves in whole milliseconds, so
 * that many events tie, and each engine's clock has its own origin.
 */
public final class SimulatedRun {
    public static final String ACCOUNTS = "accounts";
    public static final String TICKETS = "tickets";
    public static final String MEMO = "memo";

    private static final String RUN = "simulated";
    private static final long MILLI = 1_000_000;
    private static final int TIMEOUT = 20;

    private final Random random;
    private final SimulatedStore store;
    private final long staleAfter;
    private final List<String> keys;
    private final List<Clock> engines = new ArrayList<>();
    private final PriorityQueue<Due> due =
            new PriorityQueue<>(Comparator.comparingLong(Due::at).thenComparingLong(Due::order));
    private long now;
    private long scheduled;
    private long downUntil;

    private record Due(long at, long order, Runnable action) {}

    private final class Clock {
        private final long origin = -random.nextInt(500);
        private final List<HistoryEvent> events = new ArrayList<>();
        private long operations;

        void record(LongFunction<HistoryEvent> atTime) {
            events.add(atTime.apply((now - origin) * MILLI));
        }
    }

    /** With {@code strict}, memos are linearizable unless the defect breaks that. */
    public SimulatedRun(long seed, SimulatedStore.Defect defect, boolean strict) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        staleAfter = strict || random.nextBoolean() ? 0 : random.nextInt(30);
        store = new SimulatedStore(defect, random, () -> now, staleAfter);
        keys = List.of("a", "b", "c").subList(0, 1 + random.nextInt(3));
        int count = random.nextBoolean() ? 1 : 2 + random.nextInt(2);
        IntStream.range(0, count).forEach(index -> engines.add(start(index, count)));
        readFirst();
        for (int user = 2 + random.nextInt(4); user > 0; user--) {
            int number = user;
            after(1 + random.nextInt(5), () -> new Operation(number, 8 + random.nextInt(12)).begin());
        }
        after(random.nextInt(150), () -> {
            downUntil = now + random.nextInt(30);
            store.crash();
        });
        while (!due.isEmpty()) {
            Due next = due.remove();
            now = next.at();
            next.action().run();
        }
        now += staleAfter + 1;
        readLast();
    }

    /** Each engine's events. */
    public List<List<HistoryEvent>> events() {
        return engines.stream().map(engine -> engine.events).toList();
    }

    public List<HistorySource> histories() {
        return events().stream().map(WrittenHistory::source).toList();
    }

    private Clock start(int index, int count) {
        Clock engine = new Clock();
        engine.events.add(new HistoryEvent.Header(HistoryWriter.FORMAT, RUN, index, count, 1000 + engine.origin));
        List.of(
                        new InvariantRule(
                                ACCOUNTS, InvariantKind.COUNTER, Optional.of(BigDecimal.ZERO), true, Duration.ZERO),
                        InvariantRule.of(TICKETS, InvariantKind.UNIQUE),
                        new InvariantRule(
                                MEMO, InvariantKind.REGISTER, Optional.empty(), false, Duration.ofMillis(staleAfter)))
                .forEach(rule -> engine.events.add(new HistoryEvent.Declared(rule)));
        return engine;
    }

    private void readFirst() {
        for (String key : keys) {
            BigDecimal balance = BigDecimal.valueOf(random.nextInt(30), 1);
            store.accounts.put(key, balance);
            engines.get(0)
                    .record(time -> new HistoryEvent.FirstReading(time, KeyReading.ofCounter(ACCOUNTS, key, balance)));
            if (random.nextBoolean()) {
                store.put(key, "old", -1000);
            }
            if (random.nextBoolean()) {
                engines.get(0).record(time -> new HistoryEvent.FirstReading(time, memo(key)));
            }
        }
    }

    private void readLast() {
        for (String key : keys) {
            KeyReading balance = KeyReading.ofCounter(ACCOUNTS, key, store.accounts.get(key));
            engines.get(0).record(time -> new HistoryEvent.FinalReading(time, time, balance));
            engines.get(0).record(time -> new HistoryEvent.FinalReading(time, time, memo(key)));
        }
        engines.forEach(engine -> engine.record(HistoryEvent.Finished::new));
    }

    private KeyReading memo(String key) {
        return KeyReading.ofRegister(MEMO, key, store.memo(key, now));
    }

    private void after(long millis, Runnable action) {
        due.add(new Due(now + millis, scheduled++, action));
    }

    /** Mostly short, and now and then far beyond the timeout. */
    private long delay() {
        return random.nextInt(25) == 0 ? random.nextInt(8 * TIMEOUT) : random.nextInt(4);
    }

    private List<KeyEffect> stored(List<KeyEffect> effects) {
        return effects.stream()
                .map(effect -> new KeyEffect(
                        effect.invariant(),
                        effect.verb(),
                        sometimesMasked(effect.key()),
                        effect.verb() == KeyEffect.Verb.ADD ? effect.value() : sometimesMasked(effect.value())))
                .toList();
    }

    private String sometimesMasked(String text) {
        return text == null || random.nextInt(20) > 0 ? text : StoredText.of(RUN, text, "****");
    }

    private List<KeyEffect> anyEffects() {
        String key = keys.get(random.nextInt(keys.size()));
        BigDecimal amount = BigDecimal.valueOf(1 + random.nextInt(9), 1);
        return switch (random.nextInt(8)) {
            case 0 -> List.of(KeyEffect.add(ACCOUNTS, key, amount));
            case 1 -> List.of(KeyEffect.add(ACCOUNTS, key, amount.negate()), KeyEffect.claim(TICKETS, "", null));
            case 2 ->
                List.of(
                        KeyEffect.add(ACCOUNTS, key, amount.negate()),
                        KeyEffect.add(ACCOUNTS, keys.get(random.nextInt(keys.size())), amount));
            case 3, 4 -> List.of(KeyEffect.write(MEMO, key, "v" + scheduled++));
            default -> List.of(KeyEffect.read(MEMO, key, null));
        };
    }

    private final class Operation {
        private final int user;
        private final int left;
        private final Clock engine;
        private final List<KeyEffect> effects = anyEffects();
        private int retries = random.nextInt(3);
        private long id;
        private int attempts;
        private int inFlight;
        private Outcome outcome = Outcome.REFUSED;
        private List<KeyEffect> found = List.of();

        Operation(int user, int left) {
            this.user = user;
            this.left = left;
            engine = engines.get(user % engines.size());
        }

        void begin() {
            id = engine.operations++;
            engine.record(time -> new HistoryEvent.Began(id, time, "user " + user, "Step", stored(effects)));
            send();
            if (random.nextInt(10) == 0) {
                send();
            }
        }

        private void send() {
            attempts++;
            inFlight++;
            if (now < downUntil) {
                after(1, () -> answered(Outcome.REFUSED, List.of()));
                return;
            }
            long sent = now;
            boolean[] replied = {false};
            after(delay(), () -> {
                if (now >= downUntil && random.nextInt(30) > 0) {
                    SimulatedStore.Reply reply = store.handle(this, effects);
                    long back = delay();
                    replied[0] = now + back < sent + TIMEOUT && random.nextInt(12) > 0;
                    if (replied[0]) {
                        after(
                                back,
                                () -> answered(
                                        reply.committed() ? Outcome.ACKNOWLEDGED : Outcome.REFUSED, reply.found()));
                    }
                }
            });
            after(TIMEOUT, () -> {
                if (!replied[0]) {
                    answered(Outcome.UNKNOWN, List.of());
                }
            });
        }

        /** Acknowledged if any attempt was, and refused only if all were. */
        private void answered(Outcome attempt, List<KeyEffect> values) {
            if (attempt == Outcome.ACKNOWLEDGED || (attempt == Outcome.UNKNOWN && outcome == Outcome.REFUSED)) {
                outcome = attempt;
                found = values;
            }
            if (--inFlight > 0) {
                return;
            }
            if (outcome == Outcome.UNKNOWN && retries-- > 0) {
                send();
            } else if (random.nextInt(60) > 0) {
                engine.record(time -> new HistoryEvent.Ended(id, time, outcome, "", attempts, stored(found)));
                if (left > 1) {
                    after(random.nextInt(3), () -> new Operation(user, left - 1).begin());
                }
            }
        }
    }
}
