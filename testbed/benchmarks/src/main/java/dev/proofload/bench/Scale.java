package dev.proofload.bench;

import java.time.Duration;

/** Sizes and times, cut to a tenth in the short form. That form shows that a benchmark runs, and nothing else. */
public final class Scale {
    static final String SHORT = "proofload.bench.short";

    private Scale() {}

    public static int of(int size) {
        return size / divisor();
    }

    public static double of(double amount) {
        return amount / divisor();
    }

    public static Duration seconds(int seconds) {
        return Duration.ofSeconds(seconds).dividedBy(divisor());
    }

    private static int divisor() {
        return Boolean.getBoolean(SHORT) ? 10 : 1;
    }
}
