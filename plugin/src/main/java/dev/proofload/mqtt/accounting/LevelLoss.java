package dev.proofload.mqtt.accounting;

import dev.proofload.results.Metric;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.recorder.Meters;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;

/**
 * The loss of one level of a breakpoint search, which cannot wait for the drain. Each delivery is marked with the period
 * it was published in: a level, or the time between two. Any thread may record; the search's thread does the rest.
 */
public final class LevelLoss {
    /** A mark has 12 bits, and a search has some dozens of levels. */
    private static final int PERIODS = 1 << 12;

    private static final String EXPECTED = Measures.INTERNAL + "mqtt.level.expected";
    private static final String LOST = Measures.INTERNAL + "mqtt.level.lost";
    private static final String RULED_OUT = Measures.INTERNAL + "mqtt.level.ruledOut";

    /** How long a message that a later one has overtaken may still turn out to be only reordered. */
    private static final long REORDERING_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long LONGEST_PAUSE_MILLIS = 200;

    private final Meters meters;
    private final LongAdder expected = new LongAdder();
    private final LongAdder writtenOff = new LongAdder();
    private volatile boolean reliableWrittenOff;
    private volatile boolean unstamped;
    private volatile int period;
    private volatile int level;

    /** Deliveries of one period that have not arrived. For one thread. */
    public static final class Missing {
        private long overtaken;
        private long onTheirWay;
        private boolean anyReliable;

        void add(boolean isOvertaken, boolean reliable) {
            overtaken += isOvertaken ? 1 : 0;
            onTheirWay += isOvertaken ? 0 : 1;
            anyReliable |= reliable;
        }

        private long total() {
            return overtaken + onTheirWay;
        }
    }

    LevelLoss(Meters meters) {
        this.meters = meters;
    }

    /** Empty for a level that was not checked, which leaves the loss of the whole run to be judged. */
    public static Map<Metric, Double> metrics(Measures level) {
        double lost = (double) level.counter(LOST);
        return level.counter(EXPECTED) == 0
                ? Map.of()
                : Map.of(
                        new Metric(Counts.LOST, Metric.Unit.COUNT),
                        lost,
                        new Metric(Counts.LOST, Metric.Unit.PERCENT),
                        Math.min(100, lost * 100 / (double) level.counter(EXPECTED)));
    }

    /** Whether it lost a message at QoS 1 or 2, or was still delivering when the wait ran out. */
    public static boolean rulesOut(Measures level) {
        return level.counter(RULED_OUT) > 0;
    }

    /** Counts a delivery that is awaited, and gives its mark. */
    int expect() {
        expected.increment();
        return period;
    }

    /** Counting cannot tell a lost message from one that is on its way while the load goes on. */
    void expectUnstamped() {
        if (!unstamped) {
            unstamped = true;
        }
    }

    void lostIn(int mark, boolean reliable) {
        if (mark == level) {
            writtenOff.increment();
            if (reliable) {
                reliableWrittenOff = true;
            }
        }
    }

    public void levelBegins() {
        expected.reset();
        writtenOff.reset();
        reliableWrittenOff = false;
        level = nextPeriod();
    }

    /** Waits until each of the level's messages has arrived or been overtaken, for the timeout at most. */
    public void levelEnds(IntFunction<Missing> missingIn, long timeoutNanos, BooleanSupplier giveUp)
            throws InterruptedException {
        nextPeriod();
        long deliveries = expected.sum();
        long start = System.nanoTime();
        long lastArrival = start;
        long before = Long.MAX_VALUE;
        for (long pause = 5; !unstamped && !giveUp.getAsBoolean(); pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Missing missing = missingIn.apply(level);
            long now = System.nanoTime();
            lastArrival = missing.total() < before ? now : lastArrival;
            before = missing.total();
            boolean settled = before == 0 || (missing.onTheirWay == 0 && now - lastArrival >= REORDERING_NANOS);
            if (settled || now - start >= timeoutNanos) {
                record(deliveries, missing, missing.onTheirWay > 0 && now - lastArrival < timeoutNanos / 2);
                return;
            }
            TimeUnit.MILLISECONDS.sleep(pause);
        }
    }

    /** Slowness is not called loss, but neither does it show that the level holds. */
    private void record(long deliveries, Missing missing, boolean stillArriving) {
        meters.counter(EXPECTED).add(deliveries);
        meters.counter(LOST).add(writtenOff.sum() + (stillArriving ? missing.overtaken : missing.total()));
        meters.counter(RULED_OUT).add(stillArriving || missing.anyReliable || reliableWrittenOff ? 1 : 0);
    }

    private synchronized int nextPeriod() {
        period = (period + 1) % PERIODS;
        return period;
    }
}
