package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FixedConfig;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.engine.util.NoThreadClone;

/** An element that only declares. {@link InvariantPlan} reads it before the load, so users need no copy of it. */
abstract class DeclaringConfig extends FixedConfig implements NoConfigMerge, NoThreadClone, RunElement {
    private static final long serialVersionUID = 1L;

    @Override
    public final void prepare(Run run) {
        if (!run.isStopping()) {
            run.resource(InvariantPlan.class, "", () -> new InvariantPlan(run)).install();
        }
    }

    /** Throws {@link BadInputException}, also for a field that waits for a user's variable. */
    final Settings settings() {
        return Settings.of(
                field -> {
                    String text = FieldValues.text(this, field);
                    if (FieldValues.varies(this, field) && !field.isAsWritten() && Expressions.occurIn(text)) {
                        throw Parsers.unexpected(text, "a value that is known before the load")
                                .at(FieldValues.place(this, field));
                    }
                    return text;
                },
                field -> FieldValues.place(this, field));
    }
}
