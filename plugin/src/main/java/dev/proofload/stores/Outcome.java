package dev.proofload.stores;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the client knows of a write. {@code toString()} is the name in a journal and a summary. */
public enum Outcome {
    ACKNOWLEDGED,
    /** Explicitly aborted, or provably never sent. */
    REFUSED,
    /** It may be everywhere or nowhere. */
    UNKNOWN;

    private final String text = name().toLowerCase(Locale.ROOT);

    @JsonValue
    @Override
    public String toString() {
        return text;
    }
}
