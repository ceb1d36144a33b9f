package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.Action;
import java.util.Optional;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.jspecify.annotations.Nullable;

/** One action of a user with its check, as one sample. Only {@link #interrupt} comes from another thread. */
public final class VaadinStep extends AbstractSampler implements Interruptible, RunElement {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable Visitor acting;

    /** The property that may name a file to upload, which engines need a copy of. */
    public Optional<JMeterProperty> uploadedFile() {
        return Optional.of(getProperty(StepFields.VALUE.key()))
                .filter(value ->
                        getPropertyAsString(StepFields.ACTION.key()).strip().equalsIgnoreCase(Action.UPLOAD.name()));
    }

    @Override
    public void prepare(Run run) {
        StepFields.check(this);
    }

    boolean logsIn() {
        return !FieldValues.varies(this, StepFields.ACTION)
                && FieldValues.read(this, StepFields.ACTION) == Action.LOG_IN;
    }

    /** Nothing is merged into a step: its session reads the elements in scope. */
    @Override
    public boolean applies(ConfigTestElement config) {
        return false;
    }

    @Override
    public @Nullable SampleResult sample(@Nullable Entry unused) {
        Visitor visitor;
        try {
            visitor = VaadinSession.nearest().orElseThrow(this::noSession).visitor();
        } catch (BadInputException e) {
            RunBinding.current().refuse(e);
            getThreadContext().getThread().stop();
            return null;
        }
        acting = visitor;
        try {
            return visitor.perform(this);
        } finally {
            acting = null;
        }
    }

    @Override
    public boolean interrupt() {
        Visitor visitor = acting;
        if (visitor != null) {
            visitor.interrupt();
        }
        return visitor != null;
    }

    private BadInputException noSession() {
        return new BadInputException('"' + getName() + "\" has no Vaadin Session in its scope."
                + " Add one under the Test Plan, from Add > Config Element.");
    }
}
