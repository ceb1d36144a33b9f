package dev.proofload.jmeter.element;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.jspecify.annotations.Nullable;

/**
 * What every sampler is built on. Each user has a copy, and only {@link #interrupt} comes from another thread. Nothing is
 * merged into it: it reads the config elements in its scope, which spares JMeter's work before and after each sample.
 */
public abstract class FormSampler extends AbstractSampler implements FormElement, Interruptible, ThreadListener {
    private static final long serialVersionUID = 1L;

    private final transient Interruption interruption = new Interruption();
    private transient @Nullable FieldCache fields;
    private transient @Nullable PerUser<?> state;
    private transient @Nullable PreciseResult started;
    private transient @Nullable JMeterProperty name;
    private transient volatile @Nullable SharedProperties shared;
    private transient int edits;
    private transient boolean edited;
    private transient boolean refused;

    /** As {@link FormSampler#perform}. */
    public interface Sampling {
        @Nullable
        SampleResult perform(FormSampler sampler) throws InterruptedException;
    }

    protected FormSampler() {}

    /**
     * One sample, or null when there was nothing to do. Stop interrupts the thread. A {@link BadInputException} or an
     * {@link InterruptedException} becomes a failed sample.
     */
    protected abstract @Nullable SampleResult perform() throws InterruptedException;

    /** The sample that stands for a failure which {@link #perform} threw. It has the time so far, if one was started. */
    protected @Nullable SampleResult failed(ErrorKind kind, String message) {
        return (started == null ? startResult() : started).fail(kind, kind.toString(), message);
    }

    /** A successful result with this sampler's label, whose clock is running. */
    protected final PreciseResult startResult() {
        started = PreciseResult.started(getName());
        return started;
    }

    /** For a wait that an interrupt does not end. Until this sample is over, Stop also runs this, on its own thread. */
    protected final void onStop(Runnable abort) {
        interruption.alsoRun(abort);
    }

    /** For a problem that no later sample can get past. It ends the run and this user. Throw what it returns. */
    protected final BadInputException refuse(BadInputException problem) {
        refused = true;
        CurrentRun.refuseAndEndUser(problem);
        return problem;
    }

    /** The config element of this type that is nearest. Without one, the run is refused. */
    protected final <C extends FormConfig> C nearest(Class<C> type) {
        C config = InScope.nearest(getThreadContext(), type);
        if (config == null) {
            throw refuse(new BadInputException('"' + getName() + "\" has no "
                    + ElementTypes.of(type).orElseThrow().form().title()
                    + " in its scope. Add one under the Test Plan, from Add > Config Element."));
        }
        return config;
    }

    @Override
    public final @Nullable SampleResult sample(@Nullable Entry unused) {
        return sampleBy(FormSampler::perform);
    }

    /** One sample that is made otherwise than by {@link #perform}, and is stopped and failed alike. */
    public final @Nullable SampleResult sampleBy(Sampling sampling) {
        interruption.begin();
        try {
            return sampling.perform(this);
        } catch (BadInputException e) {
            return refused ? null : failed(ErrorKind.BAD_SETTING, String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            return failed(ErrorKind.OTHER, "Interrupted by Stop");
        } finally {
            started = null;
            interruption.end();
        }
    }

    @Override
    public final boolean interrupt() {
        return interruption.interrupt();
    }

    @Override
    public boolean applies(ConfigTestElement config) {
        return false;
    }

    @Override
    public final void setProperty(JMeterProperty property) {
        ownProperties();
        edited = true;
        edits++;
        name = null;
        super.setProperty(property);
    }

    @Override
    public final @Nullable JMeterProperty getPropertyOrNull(String key) {
        ownProperties();
        return super.getPropertyOrNull(key);
    }

    @Override
    public final PropertyIterator propertyIterator() {
        ownProperties();
        return super.propertyIterator();
    }

    @Override
    public final void removeProperty(String key) {
        ownProperties();
        super.removeProperty(key);
    }

    @Override
    public final void clear() {
        ownProperties();
        super.clear();
    }

    @Override
    public final void setRunningVersion(boolean running) {
        if (shared == null || !running) {
            ownProperties();
            super.setRunningVersion(running);
        }
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        ownProperties();
        if (other instanceof FormSampler sampler) {
            sampler.ownProperties();
        }
        return super.equals(other);
    }

    @Override
    public final int hashCode() {
        ownProperties();
        return super.hashCode();
    }

    /** For a new copy. */
    final void share(SharedProperties properties) {
        super.setRunningVersion(true);
        shared = properties;
    }

    final @Nullable SharedProperties shared() {
        return shared;
    }

    private void ownProperties() {
        SharedProperties given = shared;
        if (given != null) {
            shared = null;
            super.setRunningVersion(false);
            for (JMeterProperty property : given.all()) {
                super.setProperty(property.clone());
            }
            super.setRunningVersion(true);
            name = null;
            edits++;
        }
    }

    /** The engine need only go through the properties after a script has set one. */
    @Override
    public final void recoverRunningVersion() {
        if (edited) {
            edited = false;
            edits++;
            super.recoverRunningVersion();
        }
    }

    /** Every result is given it, so a running copy spares itself the search among its properties. */
    @Override
    public final String getName() {
        if (name == null && isRunningVersion()) {
            name = SharedProperties.read(this, NAME);
        }
        return name == null || !isRunningVersion() ? super.getName() : name.getStringValue();
    }

    /** Changes whenever a property is set or replaced, or such a change is undone. */
    final int edits() {
        return edits;
    }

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
