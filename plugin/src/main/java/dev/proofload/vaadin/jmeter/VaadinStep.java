package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.NamesFiles;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.vaadin.Action;
import java.util.List;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** One action of a user with its check, as one sample. */
public final class VaadinStep extends FormSampler implements NamesFiles, SuitsVirtualThreads {
    private static final long serialVersionUID = 1L;

    private transient @Nullable StepChecks checks;

    @Override
    public List<Field<?>> fieldsThatNameFiles() {
        boolean uploads = getPropertyAsString(StepFields.ACTION.key()).strip().equalsIgnoreCase(Action.UPLOAD.name());
        return uploads ? List.of(StepFields.VALUE) : List.of();
    }

    @Override
    public Form form() {
        return StepFields.FORM;
    }

    @Override
    public void check(Run run) {
        StepFields.check(this);
    }

    StepChecks checks() {
        if (checks == null) {
            checks = new StepChecks();
        }
        return checks;
    }

    boolean logsIn() {
        return !FieldValues.varies(this, StepFields.ACTION)
                && FieldValues.read(this, StepFields.ACTION) == Action.LOG_IN;
    }

    @Override
    protected SampleResult perform() {
        VaadinSession session = nearest(VaadinSession.class);
        SessionUser user;
        try {
            user = session.sessionUser();
        } catch (BadInputException e) {
            throw refuse(e);
        }
        return user.perform(this);
    }
}
