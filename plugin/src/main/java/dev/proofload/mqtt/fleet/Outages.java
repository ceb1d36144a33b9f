package dev.proofload.mqtt.fleet;

import dev.proofload.run.recorder.Meters;
import java.util.OptionalLong;

/** Times each stretch in which some of a fleet's devices were away. Only the fleet's driving thread uses it. */
final class Outages {
    private final Meters meters;
    private int away;
    private long firstLeft;
    private OptionalLong firstBack = OptionalLong.empty();

    Outages(Meters meters) {
        this.meters = meters;
    }

    void deviceLeft() {
        meters.counter(FleetSection.DISCONNECTS).increment();
        if (away++ == 0) {
            firstLeft = System.nanoTime();
            firstBack = OptionalLong.empty();
        }
    }

    void deviceReturned() {
        long now = System.nanoTime();
        firstBack = OptionalLong.of(firstBack.orElse(now));
        if (--away == 0) {
            meters.timer(FleetSection.OUTAGE).recordNanos(now - firstLeft);
            meters.timer(FleetSection.RECOVERY).recordNanos(now - firstBack.getAsLong());
        }
    }

    void close() {
        meters.counter(FleetSection.NOT_BACK).add(away);
        away = 0;
    }
}
