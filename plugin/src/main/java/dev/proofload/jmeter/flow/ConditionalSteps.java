package dev.proofload.jmeter.flow;

import dev.proofload.expect.VariableCondition;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import java.util.List;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.samplers.Sampler;
import org.jspecify.annotations.Nullable;

/** A controller whose steps depend on conditions. Each user has a copy. */
abstract class ConditionalSteps extends GenericController implements FormElement {
    static final Field<List<VariableCondition>> CONDITION = Field.of(
                    "condition",
                    "Condition",
                    "A variable and what it must be, such as ${count} > 3, ${state} == open or ${next} exists. With several lines, all must hold.",
                    "",
                    VariableCondition::parseAll)
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.LINES)
            .asWritten();

    private static final long serialVersionUID = 1L;

    private transient @Nullable FieldCache fields;
    private transient @Nullable ElementVariables variables;

    @Override
    public final FieldCache fields() {
        if (fields == null) {
            fields = new FieldCache(this);
        }
        return fields;
    }

    @Override
    public final @Nullable Sampler next() {
        try {
            return choose();
        } catch (BadInputException e) {
            // Going either way would be a guess.
            CurrentRun.refuseAndEndUser(e);
            return null;
        }
    }

    /** The next step to run, or null once the controller is through. */
    abstract @Nullable Sampler choose();

    final @Nullable Sampler nextStep() {
        return super.next();
    }

    final boolean holds() {
        ElementVariables values = variables == null ? new ElementVariables(this) : variables;
        variables = values;
        List<VariableCondition> conditions = fields().get(CONDITION);
        return FieldValues.at(
                this, CONDITION, () -> conditions.stream().allMatch(condition -> condition.holds(values)));
    }
}
