package dev.proofload.atomicity.read;

import java.util.concurrent.TimeUnit;

/** Allows so many reads a second, and up to a quarter of a second's worth at once. Safe for any thread. */
final class RateCap {
    private final double perNano;
    private final double burst;
    private double tokens;
    private long filledAt = System.nanoTime();

    RateCap(double perSecond) {
        perNano = perSecond / 1e9;
        burst = Math.max(1, perSecond / 4);
        tokens = burst;
    }

    synchronized int available() {
        long now = System.nanoTime();
        tokens = Math.min(burst, tokens + (now - filledAt) * perNano);
        filledAt = now;
        return (int) Math.max(0, tokens);
    }

    void acquire() throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(reserve());
    }

    private synchronized long reserve() {
        available();
        tokens--;
        return (long) (-tokens / perNano);
    }
}
