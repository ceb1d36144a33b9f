package dev.proofload.results;

import java.util.Locale;

/** What a result stands for, which decides where it counts. */
public enum Role {
    /** One sampler's run. Only these make up the total. */
    SAMPLER,
    TRANSACTION,
    /** What a client sends by itself, such as heartbeats and polls. */
    BACKGROUND;

    /** How JMeter starts a transaction's message, and how we start a background sample's. Result files have no other mark. */
    public static final String TRANSACTION_MESSAGE = "Number of samples in transaction";

    public static final String BACKGROUND_MESSAGE = "Background: ";

    public static Role ofMessage(String message) {
        if (message.startsWith(TRANSACTION_MESSAGE)) {
            return TRANSACTION;
        }
        return message.startsWith(BACKGROUND_MESSAGE) ? BACKGROUND : SAMPLER;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
