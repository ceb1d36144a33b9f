package dev.proofload.mqtt.accounting;

import java.util.Locale;

/** How a message is recognised when it arrives. {@code toString()} is the name in a plan and in a summary. */
public enum Accounting {
    /** By a {@link Stamp} in its payload. */
    PAYLOAD,
    /** By a stamp in an MQTT 5 user property, which leaves the payload untouched. */
    PROPERTIES,
    /** Not at all: arrivals are only counted. */
    COUNT,
    /** Nobody is expected to get it. */
    OFF;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
