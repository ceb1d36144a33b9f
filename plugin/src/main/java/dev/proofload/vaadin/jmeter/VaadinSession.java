package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.StartValues;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.TestIterationListener;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** Where the app is and who logs in. Each user's copy holds that user's {@link Visitor}, from its first step on. */
public final class VaadinSession extends ConfigTestElement
        implements RunElement, NoConfigMerge, ThreadListener, TestIterationListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Visitor visitor;

    /** The session nearest to the sampler that the calling user is about to run. */
    static Optional<VaadinSession> nearest() {
        for (ConfigTestElement config : Visitor.currentPackage().getConfigs()) {
            if (config instanceof VaadinSession session) {
                return Optional.of(session);
            }
        }
        return Optional.empty();
    }

    @Override
    public void prepare(Run run) {
        StartValues.check(this, SessionFields.FORM);
        if (StartValues.areKnown(this, Accounts.PASSWORD)) {
            run.secrets().add(FieldValues.read(this, Accounts.PASSWORD));
        }
        RunningPlan plan = RunningPlan.current();
        List<VaadinStep> steps = plan.inScopeOf(this, VaadinStep.class);
        Accounts.check(run, this, plan, plan.groupsOf(steps));
        boolean alone = plan.inScopeOf(this, VaadinSession.class).size() == 1;
        if (alone && Accounts.areMissing(this) && steps.stream().anyMatch(VaadinStep::logsIn)) {
            throw noAccount();
        }
    }

    /** Throws {@link BadInputException} when the user can get no account or the settings cannot be read. */
    Visitor visitor() {
        if (visitor == null) {
            visitor = new Visitor(RunBinding.current(), this);
        }
        return visitor;
    }

    Optional<Visitor> visitorIfStarted() {
        return Optional.ofNullable(visitor);
    }

    BadInputException noAccount() {
        return new BadInputException('"' + getName() + "\" has no account to log in with. Give a CSV file with username"
                + " and password columns as -JusersFile=FILE, or the parameters username and password.");
    }

    @Override
    public void testIterationStart(LoopIterationEvent event) {
        visitorIfStarted().ifPresent(started -> started.loopStarted(event));
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        visitorIfStarted().ifPresent(Visitor::close);
        visitor = null;
    }
}
