package dev.proofload.atomicity.check;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What one participant holds of one write. */
public enum Presence {
    UNREADABLE,
    ABSENT,
    PRESENT,
    DIVERGENT,
    DUPLICATE,
    PREPARED;

    public boolean isVisible() {
        return this == PRESENT || this == DIVERGENT || this == DUPLICATE;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
