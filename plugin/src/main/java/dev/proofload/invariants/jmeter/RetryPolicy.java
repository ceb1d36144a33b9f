package dev.proofload.invariants.jmeter;

import dev.proofload.stores.OutcomeRules;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How one step is resent. Safe for any thread.
 *
 * @param twicePercent the share of its operations that are sent twice at once
 * @param operations counts those of all users, so that the share is met however few loops each has
 */
record RetryPolicy(
        int times,
        String keyHeader,
        Duration pause,
        List<OutcomeRules.Code> inFlightCodes,
        double twicePercent,
        AtomicLong operations) {
    /** A random UUID, without the lock of the secure generator. */
    static String newKey() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID((random.nextLong() & ~0xf000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }

    /** Ask once for each operation. */
    boolean sendsNextTwice() {
        if (twicePercent == 0) {
            return false;
        }
        long before = operations.getAndIncrement();
        return (long) ((before + 1) * twicePercent / 100) > (long) (before * twicePercent / 100);
    }

    boolean saysInFlight(String code) {
        return inFlightCodes.stream().anyMatch(inFlight -> inFlight.matches(code));
    }
}
