package dev.proofload.jmeter.data;

import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.settings.Expressions;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.MultiProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/**
 * The variables that a plan's fields name. They show which row of a file is its header, and how the plan spells a column.
 *
 * @param undefined those that are none of the plan's own
 */
record UsedVariables(Set<String> all, Set<String> undefined) {
    /** Call on the engine's thread. */
    static UsedVariables in(RunningPlan plan) {
        Set<String> all = new TreeSet<>();
        plan.all(TestElement.class).forEach(element -> collect(element.propertyIterator(), all));
        Set<String> undefined = new TreeSet<>(all);
        JMeterVariables ofPlan = JMeterContextService.getContext().getVariables();
        undefined.removeIf(name -> ofPlan.getObject(name) != null);
        return new UsedVariables(all, undefined);
    }

    private static void collect(PropertyIterator properties, Set<String> names) {
        while (properties.hasNext()) {
            JMeterProperty property = properties.next();
            if (property instanceof MultiProperty several) {
                collect(several.iterator(), names);
            } else {
                names.addAll(Expressions.variablesIn(Objects.toString(StartValues.raw(property), "")));
            }
        }
    }
}
