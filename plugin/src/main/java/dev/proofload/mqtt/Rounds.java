package dev.proofload.mqtt;

import dev.proofload.results.Measures;
import dev.proofload.run.Meters;

/**
 * Tells at which level of load a lost message was published, though loss is known only at the end. Time is cut into
 * numbered rounds, each interval counts its round, and a lost message counts against the round it was sent in. A round
 * is one interval at first, and doubles every {@value #PER_LENGTH} rounds, so a long run has a few thousand. Any thread
 * may use it.
 */
final class Rounds {
    private static final String PASSED = Measures.INTERNAL + "mqtt.round.";
    private static final String LOST_IN = Measures.INTERNAL + "mqtt.lostInRound.";
    private static final int PER_LENGTH = 500;

    private final Meters meters;
    private final String engine;
    private volatile int current;
    private int intervals;

    Rounds(Meters meters, int engineIndex) {
        this.meters = meters;
        this.engine = engineIndex + ".";
    }

    /** Only the recorder calls this, just before it cuts an interval. */
    void intervalEnds() {
        int round = current;
        meters.counter(PASSED + engine + round).increment();
        if (++intervals >= 1L << (round / PER_LENGTH)) {
            intervals = 0;
            current = round + 1;
        }
    }

    int current() {
        return current;
    }

    void lostIn(int round, long deliveries) {
        meters.counter(LOST_IN + engine + round).add(deliveries);
    }

    /** The loss among what was published during a part of the run. A round that it shares is split by time. */
    static double lostDuring(Measures part, Measures whole) {
        double lost = 0;
        for (String name : part.names(PASSED)) {
            double share = (double) part.counter(name) / Math.max(1, whole.counter(name));
            lost += share * whole.counter(LOST_IN + name.substring(PASSED.length()));
        }
        return Math.rint(lost);
    }
}
