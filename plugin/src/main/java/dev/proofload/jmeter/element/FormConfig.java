package dev.proofload.jmeter.element;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** What every config element is built on. Samplers find it in their scope, and each user's copy keeps that user's state. */
public abstract class FormConfig extends FixedConfig implements FormElement, NoConfigMerge, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable FieldCache fields;
    private transient @Nullable PerUser<?> state;

    protected FormConfig() {}

    @Override
    public final FieldCache fields() {
        if (fields == null) {
            fields = new FieldCache(this);
        }
        return fields;
    }

    /** State that is closed when the user ends. JMeter has cleared the user's context by then. */
    protected final <T> PerUser<T> perUser(Supplier<? extends T> factory, Consumer<? super T> closer) {
        PerUser<T> declared = new PerUser<>(factory, closer, state);
        state = declared;
        return declared;
    }

    @Override
    public void threadStarted() {}

    @Override
    public final void threadFinished() {
        if (state != null) {
            state.closeAll();
        }
    }

    @Override
    public final Object clone() {
        FormElement copy = (FormElement) super.clone();
        if (fields != null) {
            copy.fields().copyOf(fields);
        }
        return copy;
    }
}
