package dev.proofload.jmeter.element;

import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import org.apache.jmeter.testelement.TestElement;

/** An element whose settings are the fields of a {@link Form}. */
public interface FormElement extends TestElement, RunElement {
    Form form();

    /** This copy's values. Each user has a copy of the element. */
    FieldCache fields();

    /** Checks what can be checked before any load, and sets up what users share. Throws {@link BadInputException}. */
    default void check(Run run) {
        fields().checkKnown(form());
    }

    /** Told once by each copy, on its user's thread, when a field was used with a {@code ${...}} left in it. */
    default void unfilled(Field<?> field, String sentence) {}

    @Override
    default void prepare(Run run) {
        VariableField.compile(this, form());
        check(run);
    }
}
