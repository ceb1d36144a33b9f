package dev.proofload.results;

import java.util.Comparator;
import java.util.Optional;

/**
 * Something a reader must know about a run.
 *
 * @param code stable, for scripts and for looking it up in the docs
 * @param message what was seen and what to do about it
 */
public record Finding(Effect effect, String code, String message) implements Comparable<Finding> {
    public static final String SET_UP_FAILED = "set-up-failed";
    public static final String TEAR_DOWN_FAILED = "tear-down-failed";

    private static final Comparator<Finding> GRAVEST_FIRST =
            Comparator.comparing(Finding::effect).thenComparing(Finding::code).thenComparing(Finding::message);

    /** What a finding does to the verdict, gravest first. */
    public enum Effect {
        /** The run could not be made as asked. */
        BAD_INPUT,
        FAIL,
        /** Fails the run, unless the generator was the limit and may have caused it. */
        FAIL_IF_TRUSTED,
        /** The generator was the limit: the run proves nothing about speed. */
        GENERATOR_LIMIT,
        INCONCLUSIVE,
        NOTE
    }

    public Finding {
        message = Printable.of(message);
    }

    public static Finding fail(String code, String message) {
        return new Finding(Effect.FAIL, code, message);
    }

    public static Finding inconclusive(String code, String message) {
        return new Finding(Effect.INCONCLUSIVE, code, message);
    }

    public static Finding note(String code, String message) {
        return new Finding(Effect.NOTE, code, message);
    }

    /** The same under the wider code that covers it too, for scripts that look for that one. */
    public Optional<Finding> underWiderCode() {
        return code.equals(TEAR_DOWN_FAILED)
                ? Optional.of(new Finding(effect, SET_UP_FAILED, "This code also covers tearDown. See " + code + "."))
                : Optional.empty();
    }

    @Override
    public int compareTo(Finding other) {
        return GRAVEST_FIRST.compare(this, other);
    }
}
