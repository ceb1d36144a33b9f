package dev.proofload.invariants.history;

import java.util.Locale;

/** {@code toString()} is the name in a plan, a history and a summary. */
public enum InvariantKind {
    COUNTER,
    UNIQUE,
    REGISTER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
