package dev.proofload.results;

import java.util.Locale;

/** What a result stands for, which decides where it counts. */
public enum Role {
    /** One sampler's run. Only these make up the total. */
    SAMPLER,
    TRANSACTION,
    /** What a client sends by itself, such as heartbeats and polls. */
    BACKGROUND;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
