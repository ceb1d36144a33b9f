package dev.proofload.jmeter.flow;

import dev.proofload.settings.Form;
import org.apache.jmeter.samplers.Sampler;
import org.jspecify.annotations.Nullable;

/** Runs its steps when a condition holds. Unlike JMeter's If Controller it takes no script, so a value stays text. */
public final class IfSteps extends ConditionalSteps {
    static final Form FORM =
            Form.of("Proofload If", "Runs its steps when the condition holds before the first of them.", CONDITION);

    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    @Nullable
    Sampler choose() {
        return isFirst() && !holds() ? null : nextStep();
    }
}
