package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.stores.OutcomeFields;
import dev.proofload.stores.OutcomeRules;

/** Tells the outcomes of the steps with effects in its scope. The nearest counts. */
public final class OutcomeConfig extends DeclaringConfig {
    static final Form FORM = Form.of(
            "Outcome Rules",
            "Tells which replies acknowledge or refuse a step that has effects. Any other leaves its outcome unknown. A refusal is no error.",
            OutcomeFields.COMMIT_CODES.holding(Field.Structure.COMMAS),
            OutcomeFields.COMMIT_TEXT,
            OutcomeFields.ABORT_CODES.holding(Field.Structure.COMMAS),
            OutcomeFields.ABORT_TEXT);

    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public boolean standsInStep() {
            return true;
        }
    };

    private static final long serialVersionUID = 1L;

    OutcomeRules rules() {
        return OutcomeFields.rules(settings());
    }
}
