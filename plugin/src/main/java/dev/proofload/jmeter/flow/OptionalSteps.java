package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.binding.OptionalPart;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Form;
import java.util.stream.Collectors;
import org.apache.jmeter.samplers.Sampler;
import org.jspecify.annotations.Nullable;

/** Steps that the parameters may leave out of the plan, so that their settings need not make sense then. */
public final class OptionalSteps extends ConditionalSteps implements OptionalPart {
    static final Form FORM = Form.of(
            "Proofload Only If",
            "Keeps its steps in the plan only when the condition holds for the parameters, before the load. Otherwise they"
                    + " are neither checked nor run.",
            CONDITION);

    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public boolean isWanted() {
        return holds();
    }

    @Override
    public void check(Run run) {
        RunningPlan plan = RunningPlan.current();
        if (!isWanted()
                && !run.isRefused()
                && plan.all(Sampler.class).stream().allMatch(MakesNoSample.class::isInstance)) {
            throw new BadInputException("The parameters leave the plan no step to run. One of these must hold: "
                    + plan.all(OptionalSteps.class).stream()
                            .flatMap(part -> FieldValues.read(part, CONDITION).stream())
                            .map(Object::toString)
                            .collect(Collectors.joining("; "))
                    + ".");
        }
    }

    @Override
    @Nullable
    Sampler choose() {
        return nextStep();
    }
}
