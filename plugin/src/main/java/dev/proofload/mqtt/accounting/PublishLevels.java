package dev.proofload.mqtt.accounting;

import dev.proofload.results.measures.Measures;
import dev.proofload.run.recorder.Meters;

/**
 * Tells at which level of load a lost message was published, though loss is known only at the end. Time is cut into
 * numbered windows, each interval counts its window, and a lost message counts against the window it was sent in. A window
 * is one interval at first, and doubles every {@value #PER_LENGTH} windows, so a long run has a few thousand. Any thread
 * may use it.
 */
public final class PublishLevels {
    private static final String PASSED = Measures.INTERNAL + "mqtt.round.";
    private static final String LOST_IN = Measures.INTERNAL + "mqtt.lostInRound.";
    private static final int PER_LENGTH = 500;

    private final Meters meters;
    private final String engine;
    private volatile int current;
    private int intervals;

    PublishLevels(Meters meters, int engineIndex) {
        this.meters = meters;
        this.engine = engineIndex + ".";
    }

    /** Only the recorder calls this, just before it cuts an interval. */
    void intervalEnds() {
        int window = current;
        meters.counter(PASSED + engine + window).increment();
        if (++intervals >= 1L << (window / PER_LENGTH)) {
            intervals = 0;
            current = window + 1;
        }
    }

    int current() {
        return current;
    }

    void lostIn(int window, long deliveries) {
        meters.counter(LOST_IN + engine + window).add(deliveries);
    }

    /** The loss among what was published during a part of the run. A window that it shares is split by time. */
    public static double lostDuring(Measures part, Measures whole) {
        double lost = 0;
        for (String name : part.names(PASSED)) {
            double share = (double) part.counter(name) / Math.max(1, whole.counter(name));
            lost += share * whole.counter(LOST_IN + name.substring(PASSED.length()));
        }
        return Math.rint(lost);
    }
}
