package dev.proofload.invariants.history;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an operation does to one key of one invariant.
 *
 * @param key empty where the invariant has only one; of a claim, the scope within which its value must be unique
 * @param value null at the start for what only the reply can tell, and for a read that found nothing under its key
 */
public record KeyEffect(
        String invariant, Verb verb, String key, @Nullable String value) {
    /** {@code toString()} is the name in a plan and a history. */
    public enum Verb {
        ADD(InvariantKind.COUNTER),
        CLAIM(InvariantKind.UNIQUE),
        WRITE(InvariantKind.REGISTER),
        READ(InvariantKind.REGISTER);

        private final InvariantKind kind;
        private final String text = name().toLowerCase(Locale.ROOT);

        Verb(InvariantKind kind) {
            this.kind = kind;
        }

        public InvariantKind kind() {
            return kind;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    public static KeyEffect add(String invariant, String key, BigDecimal amount) {
        return new KeyEffect(invariant, Verb.ADD, key, amount.toString());
    }

    public static KeyEffect claim(String invariant, String key, @Nullable String value) {
        return new KeyEffect(invariant, Verb.CLAIM, key, value);
    }

    public static KeyEffect write(String invariant, String key, String value) {
        return new KeyEffect(invariant, Verb.WRITE, key, value);
    }

    public static KeyEffect read(String invariant, String key, @Nullable String value) {
        return new KeyEffect(invariant, Verb.READ, key, value);
    }
}
