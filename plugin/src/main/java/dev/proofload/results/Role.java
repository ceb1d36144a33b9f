package dev.proofload.results;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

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

    public static final String FAILED_STEPS = "number of failing samples : ";

    /** How many steps failed, as a transaction's message says. One that does not say has at least one. */
    public static int failedSteps(String transactionMessage) {
        return NumberUtils.toInt(
                StringUtils.substringAfter(transactionMessage, FAILED_STEPS).strip(), 1);
    }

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
