package dev.proofload.jmeter.element;

import dev.proofload.settings.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** For an element that a YAML plan writes otherwise than field by field. Texts are held under their fields' keys. */
public interface ShortForm {
    ShortForm FIELD_BY_FIELD = new ShortForm() {};

    /** The field that gets the value after an option, as in {@code post: /notes}. */
    default Field<?> valueField(Field<?> choice, String option) {
        return Objects.requireNonNull(choice.syntax().keyOf());
    }

    /** What a field that follows no other rule holds in a strict plan that leaves it out. */
    default Map<String, String> strictDefaults() {
        return Map.of();
    }

    /** The config element that a strict plan with such a step gets, when it has none. */
    default Optional<String> impliedConfig() {
        return Optional.empty();
    }

    /** Whether its fields' keys may stand in a step as if they were the step's own. */
    default boolean standsInStep() {
        return false;
    }

    /** The variables that the element sets without the plan naming them. */
    default List<String> variables() {
        return List.of();
    }

    /** Whether a {@code ${name}} in it may be any parameter that was given, also one that the plan does not declare. */
    default boolean readsAnyParameter() {
        return false;
    }

    /** For each field that holds the name of another element, that element's type. */
    default Map<String, String> references() {
        return Map.of();
    }

    /** Turns what was written into what is stored. Throws {@code BadInputException} for fields that do not go together. */
    default void store(Map<String, String> texts) {}

    /** The same for a strict plan alone, after {@link #store}. The predicate knows the plan's parameters. */
    default void storeStrictly(Map<String, String> texts, Predicate<String> declared) {}

    /** The reverse of {@link #store}. */
    default void write(Map<String, String> texts) {}
}
