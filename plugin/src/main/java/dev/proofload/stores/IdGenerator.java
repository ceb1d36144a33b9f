package dev.proofload.stores;

import dev.proofload.run.Share;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Makes ids and values that no other write has, in this run or, but for rare chance, in any other. Safe for any thread. */
public final class IdGenerator {
    /** Where a plan finds a value that was made for it. */
    public static final String VALUE_VARIABLE = "writeValue";

    /** {@code toString()} is the name in a plan. */
    public enum Format {
        /** Fifteen digits: right with or without quotes in JSON, and exact as a double. */
        NUMBER,
        /** Ten digits that fit a 32-bit column. */
        INT,
        /** Two digits, a point and thirteen more, such as a measurement. */
        DECIMAL,
        UUID;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Not from the run's seed: a repeated run must not find the writes of the one before. */
    private final long start = new SecureRandom().nextLong(Long.MAX_VALUE / 2);

    private final AtomicLong made = new AtomicLong();

    private final Share share;

    public IdGenerator(Share share) {
        this.share = share;
    }

    public String next(Format format) {
        long number = start + made.getAndIncrement();
        return switch (format) {
            case NUMBER -> Long.toString(100_000_000_000_000L + own(number, 800_000_000_000_000L));
            case INT -> Long.toString(1_000_000_000L + own(number, 1_100_000_000L));
            // The last digit is never 0, which a store would drop.
            case DECIMAL ->
                new StringBuilder(Long.toString(10_000_000_000_000L + own(number, 20_000_000_000_000L)))
                        .insert(2, '.')
                        .append('5')
                        .toString();
            case UUID -> UUID.randomUUID().toString();
        };
    }

    /** Of the numbers below the bound, each engine has every n-th. */
    private long own(long number, long bound) {
        return number % (bound / share.engines()) * share.engines() + share.index();
    }
}
