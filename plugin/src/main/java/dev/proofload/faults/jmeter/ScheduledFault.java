package dev.proofload.faults.jmeter;

import dev.proofload.faults.FaultFields;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.run.Run;
import dev.proofload.settings.Form;

/** One fault of a plan. {@link PlanFaults} reads all of them together, and no user does anything with it. */
public final class ScheduledFault extends FormConfig {
    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FaultFields.FORM;
    }

    /** Its fields may name parameters that the plan does not declare, so they are checked with the schedule. */
    @Override
    public void check(Run run) {}
}
