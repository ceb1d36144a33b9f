package dev.proofload.plan.yaml;

import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.settings.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A key that says which of our elements a step is: the element's name in the registry, or an option of one of its fields.
 *
 * @param choice the field whose option the key is, as {@code post} is an option of {@code method}
 */
public record StepKey(String key, ElementType type, Optional<Field<?>> choice, String option) {
    private static final Map<String, StepKey> ALL = index();

    public static Collection<StepKey> all() {
        return ALL.values();
    }

    static Optional<StepKey> named(String key) {
        return Optional.ofNullable(ALL.get(key));
    }

    static StepKey of(ElementType type) {
        return new StepKey(type.name(), type, Optional.empty(), "");
    }

    /** The field whose value may stand straight after the key. */
    public Optional<Field<?>> valueField() {
        return choice.<Field<?>>map(field -> type.shortForm().valueField(field, option))
                .or(type::mainField);
    }

    /** Whether the element has no place in a sequence, so that its key may also stand in a step or at the top of a plan. */
    public boolean isBlock() {
        return choice.isEmpty() && !holdsSteps() && type.kind() != ElementKind.SAMPLER;
    }

    public boolean holdsSteps() {
        return type.kind() == ElementKind.CONTROLLER || type.kind() == ElementKind.THREADS;
    }

    private static Map<String, StepKey> index() {
        List<StepKey> keys = new ArrayList<>();
        for (ElementType type : ElementTypes.all()) {
            keys.add(of(type));
            for (Field<?> field : type.form().fields()) {
                if (field.syntax().keyOf() != null) {
                    field.choices()
                            .forEach(option -> keys.add(
                                    new StepKey(option.toLowerCase(Locale.ROOT), type, Optional.of(field), option)));
                }
            }
        }
        return keys.stream().collect(Collectors.toMap(StepKey::key, key -> key, StepKey::clash, LinkedHashMap::new));
    }

    private static StepKey clash(StepKey first, StepKey second) {
        throw new IllegalStateException(
                first.key + " is a key of both " + first.type.name() + " and " + second.type.name());
    }
}
