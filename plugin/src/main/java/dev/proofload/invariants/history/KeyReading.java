package dev.proofload.invariants.history;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a reader found under a key, before the load or after it.
 *
 * @param value null when there was nothing, or when the key could not be read
 * @param problem why the key could not be read; null when it could
 */
public record KeyReading(
        String invariant,
        String key,
        @Nullable String value,
        @Nullable String problem) {
    public static KeyReading ofCounter(String invariant, String key, BigDecimal value) {
        return new KeyReading(invariant, key, value.toString(), null);
    }

    public static KeyReading ofRegister(String invariant, String key, @Nullable String value) {
        return new KeyReading(invariant, key, value, null);
    }

    public static KeyReading unreadable(String invariant, String key, String problem) {
        return new KeyReading(invariant, key, null, problem);
    }

    public KeyEffect asRead() {
        return KeyEffect.read(invariant, key, value);
    }
}
