package dev.proofload.invariants.history;

import dev.proofload.settings.Parsers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;

/**
 * What a plan declares of one invariant.
 *
 * @param min of a counter: the least that a key may end at
 * @param conserved of a counter: whether the sum over its keys is checked too
 * @param staleAfter of a register: how long a write may take to reach its readers
 */
public record InvariantRule(
        String name, InvariantKind kind, Optional<BigDecimal> min, boolean conserved, Duration staleAfter) {
    public InvariantRule {
        checkName(name);
    }

    /** One with nothing but its kind. */
    public static InvariantRule of(String name, InvariantKind kind) {
        return new InvariantRule(name, kind, Optional.empty(), false, Duration.ZERO);
    }

    /** Returns the name if a limit can spell it. */
    public static String checkName(String name) {
        if (!name.matches("[\\w-]{1,64}")) {
            throw Parsers.unexpected(name, "a name of up to 64 letters from a to z, digits, - and _, such as stock");
        }
        return name;
    }
}
