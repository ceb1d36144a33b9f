package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.run.Run;
import dev.proofload.stores.IdGenerator;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.jmeter.processor.PreProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Stands first in a thread group during a run, and is never saved. It keeps the user's next value to write in a variable
 * from one operation to the next, since a screen's value is typed some steps before the click that saves it.
 */
public final class WriteValues extends FixedElement implements PreProcessor {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Supplier<String> maker;
    private transient boolean unused;

    static WriteValues of(Run run, IdGenerator.Format format) {
        IdGenerator ids = run.resource(IdGenerator.class, "", () -> new IdGenerator(run.share()));
        WriteValues values = new WriteValues();
        values.setName("Values to write");
        values.maker = () -> ids.next(format);
        return values;
    }

    @Override
    public void process() {
        if (!unused) {
            unused = true;
            getThreadContext()
                    .getVariables()
                    .put(
                            IdGenerator.VALUE_VARIABLE,
                            Objects.requireNonNull(maker).get());
        }
    }

    /** The next sample gets another. */
    void use() {
        unused = false;
    }

    @Override
    public Object clone() {
        WriteValues copy = (WriteValues) super.clone();
        copy.maker = maker;
        return copy;
    }
}
