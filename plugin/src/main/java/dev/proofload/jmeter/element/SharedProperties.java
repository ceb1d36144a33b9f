package dev.proofload.jmeter.element;

import dev.proofload.settings.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.BooleanProperty;
import org.apache.jmeter.testelement.property.FunctionProperty;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.NumberProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jmeter.testelement.property.StringProperty;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/**
 * The properties of a sampler, once for all users' copies of it. Only the kit reads them. A copy takes properties of its
 * own as soon as anything else asks it for one, so a script changes only its user's. Safe for any thread.
 */
public final class SharedProperties {
    private final FormSampler original;
    private final Map<String, JMeterProperty> properties;
    private final Map<Field<?>, Object> constants;

    private SharedProperties(FormSampler original, Map<String, JMeterProperty> properties) {
        this.original = original;
        this.properties = properties;
        constants = original.fields().constants();
    }

    /** Empty if the sampler has a property that reading changes, or that has parts. */
    public static Optional<SharedProperties> of(FormSampler original) {
        if (!original.isRunningVersion() || JMeterUtils.getPropDefault("function.cache.per.iteration", false)) {
            return Optional.empty();
        }
        Map<String, JMeterProperty> properties = new LinkedHashMap<>();
        for (PropertyIterator all = original.propertyIterator(); all.hasNext(); ) {
            JMeterProperty property = all.next().clone();
            if (!(property instanceof StringProperty
                    || property instanceof BooleanProperty
                    || property instanceof NumberProperty
                    || property instanceof FunctionProperty)) {
                return Optional.empty();
            }
            property.setRunningVersion(true);
            properties.put(property.getName(), property);
        }
        return Optional.of(new SharedProperties(original, properties));
    }

    /** In place of the sampler's clone. */
    public FormSampler newCopy() {
        try {
            FormSampler copy = original.getClass().getDeclaredConstructor().newInstance();
            copy.fields().copyOf(original.fields());
            copy.share(this);
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Any element's property, which the caller must not change. */
    static @Nullable JMeterProperty read(TestElement element, String key) {
        SharedProperties shared = sharedBy(element);
        return shared == null ? element.getPropertyOrNull(key) : shared.properties.get(key);
    }

    /** What a field without any {@code ${...}} was parsed to before the load, while the element shares it. */
    static @Nullable Object constant(TestElement element, Field<?> field) {
        SharedProperties shared = sharedBy(element);
        return shared == null ? null : shared.constants.get(field);
    }

    Iterable<JMeterProperty> all() {
        return properties.values();
    }

    private static @Nullable SharedProperties sharedBy(TestElement element) {
        return element instanceof FormSampler sampler ? sampler.shared() : null;
    }
}
